// `hariko cut` and `hariko polygon`.
#include <gtest/gtest.h>

#include "io/image_file.h"
#include "io/json.h"
#include "support/data.h"
#include "support/program.h"

namespace hariko::testing {
namespace {

constexpr std::string_view square = "[[[0, 0], [10, 0], [10, 10], [0, 10]]]";

io::Json result_of(const Outcome& outcome) {
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  return io::Json::parse(outcome.out, "output");
}

/// Also expects the triangles to have the islands' area.
double area_of(const io::Json& result) {
  double stated = 0;
  for (const io::Json& island : result.field("islands").elements()) {
    stated += island.field("area").number();
  }
  const io::Json positions = result.field("positions");
  const io::Json indices = result.field("indices");
  const auto corner = [&](std::size_t i) {
    const auto index = static_cast<std::size_t>(indices[i].number());
    return Point{positions[2 * index].number(), positions[2 * index + 1].number()};
  };
  double meshed = 0;
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    meshed += cross(corner(i + 1) - corner(i), corner(i + 2) - corner(i)) / 2;
  }
  EXPECT_NEAR(meshed, stated, stated * 1e-12);
  return stated;
}

TEST(CutCommand, AppliesEveryKindOfCutWithNoDisplayOrDriver) {
  const Workspace work;
  work.write("shape.json", square);
  const std::vector<std::pair<std::string, double>> cases = {
      {"[[1, 1], [3, 1], [3, 3], [1, 3]]", 96},
      {R"({"type": "circle", "center": [5, 5], "radius": 2, "sides": 4})", 92},
      {R"({"Type": "Rectangle", "op": "add", "from": [10, 0], "to": [12, 2]})", 104},
      {R"({"type": "polygon", "op": "intersect", "rings": [[0, 0], [4, 0], [0, 4]], "transform": [2, 0, 0, 1, 1, 1]})",
       16},
      {R"({"type": "capsule", "from": [3, 5], "to": [7, 5], "radius": 1, "sides": 4})", 90},
      {R"({"type": "path", "points": [[-5, 5], [15, 5]], "width": 3})", 70},
      {R"({"type": "slice", "points": [[-1, 4], [11, 6]]}, {"type": "slice_line", "from": [4, 4], "to": [5, 6]})",
       100},
      {R"({"type": "shatter", "center": [5, 5], "pieces": 5})", 100}};
  for (const auto& [cut, area] : cases) {
    work.write("cuts.json", "[" + cut + "]");
    const io::Json result = result_of(
        work.hariko("cut shape.json --cuts cuts.json -o -", "DISPLAY= __EGL_VENDOR_LIBRARY_FILENAMES=none"));
    EXPECT_NEAR(area_of(result), area, 1e-3) << cut;
    EXPECT_EQ(result.field("islands").size() > 3, area == 100) << cut;
  }
}

TEST(CutCommand, CutsARealSpriteIntoValidFiles) {
  HARIKO_SKIP_WITHOUT_DATA();
  const Workspace work;
  work.write("cuts.json", R"([{"type": "circle", "center": [128, 110], "radius": 20, "sides": 4}])");
  const std::string bush = data_path("sprites/bush.png");
  const io::Json result = result_of(
      work.hariko("cut '" + bush + "' --cuts cuts.json --units-per-meter 32 -o - -o cut.glb -o cut.png"));
  double solid = 0;
  for (const Color pixel : io::read_image(bush).pixels) {
    solid += pixel.a >= 128 ? 1 : 0;
  }
  EXPECT_NEAR(area_of(result), solid - 800, solid * 0.005);
  EXPECT_GT(result.field("islands")[0].field("convex").size(), 3U);
  EXPECT_EQ(work.gltf_complaints("cut.glb"), "");
}

TEST(CutCommand, NamesTheFileAndTheCutAtFaultAndKeepsEarlierOutput) {
  const Workspace work;
  work.write("shape.json", square);
  work.write("out.json", "earlier");
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"", "empty"},
      {"[[[0, 0], [1, ", "not valid"},
      {"[[[0, 0], [1, 1e999], [2, 0]]]", "overflow"},
      {R"([[[0, 0], [1, "x"], [2, 0]]])", "[0][1][1]: expected a number"},
      {R"([[], {"type": "blob"}])", "[1].type: expected one of polygon"},
      {R"([{"type": "circle", "center": [0, 0], "raduis": 1}])", "unknown field \"raduis\""},
      {R"([{"type": "circle", "op": "add", "center": [0, 0], "radius": 90}])",
       "[0]: the addition reaches outside the bounds"},
      {R"({"version": 2, "cuts": []})", "version 2 is newer"}};
  for (const auto& [cuts, cause] : cases) {
    work.write("cuts.json", cuts);
    expect_refusal(work.hariko("cut shape.json --cuts cuts.json -o out.json"), "cuts.json", cause);
  }
  expect_refusal(work.hariko("cut absent.png -o out.json"), "absent.png", "No such file");
  EXPECT_EQ(work.read("out.json"), "earlier");
}

TEST(PolygonCommand, DoesEachOperationUnderEachFillRule) {
  const Workspace work;
  work.write("a.json", square);
  work.write("b.json", "[[[5, 0], [15, 0], [15, 10], [5, 10]], [[6, 1], [8, 1], [8, 3], [6, 3]]]");
  const std::vector<std::pair<std::string, double>> cases = {{"union a.json b.json", 150},
                                                             {"intersection a.json b.json", 46},
                                                             {"difference a.json b.json", 54},
                                                             {"xor a.json b.json", 104},
                                                             {"union b.json", 96},
                                                             {"xor a.json b.json --fill nonzero", 100},
                                                             {"difference a.json a.json", 0},
                                                             {"union a.json --offset -1 --simplify 0.1", 64}};
  for (const auto& [arguments, area] : cases) {
    EXPECT_EQ(area_of(result_of(work.hariko("polygon " + arguments + " -o -"))), area) << arguments;
  }
}

TEST(PolygonCommand, ReadsItsOwnOutputAndExportsAnEmptyResult) {
  const Workspace work;
  work.write("a.json", square);
  ASSERT_EQ(work.hariko("polygon union a.json -o again.json").status, 0);
  EXPECT_EQ(area_of(result_of(work.hariko("polygon xor a.json again.json -o - -o none.glb -o none.png"))), 0);
  EXPECT_EQ(work.gltf_complaints("none.glb"), "");
  EXPECT_EQ(work.hariko("polygon merge a.json -o -").status, 2);
}

}  // namespace
}  // namespace hariko::testing
