#include <gtest/gtest.h>

#include <algorithm>

#include "io/frame_file.h"
#include "support/program.h"

namespace hariko::testing {
namespace {

TEST(FrameCommand, ScalesFractionsToTheSizeInEveryFormat) {
  const Workspace here;
  here.write("bar.json", R"({"version": 1, "closed": false, "color": "#ff000080", "pairs": [
      {"outer": [0, 0], "inner": [0, 0.5]}, {"outer": [1, 0], "inner": [1, 0.5]}]})");
  const Outcome outcome =
      here.hariko("frame bar.json --size 80x20 --fringe 0 -o - -o f.glb -o f.obj -o f.png");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const io::Json mesh = io::Json::parse(outcome.out, "output");
  EXPECT_EQ(mesh.field("positions").numbers(8), (std::vector<double>{0, 0, 0, 10, 80, 0, 80, 10}));
  EXPECT_EQ(mesh.field("colors")[3].number(), 128);
  EXPECT_EQ(here.gltf_complaints("f.glb"), "");
}

TEST(FrameCommand, NamesTheFieldAtFault) {
  const Workspace here;
  const std::vector<std::pair<std::string, std::string>> faults = {
      {R"({"pairs": [{"outer": [0, 0], "inner": [1, 1]}]})", "pairs: a frame needs at least two pairs"},
      {R"({"pairs": [{"outer": [0, 0], "inner": [1, 1]}, {"outer": [0, "a"], "inner": [1, 1]}]})",
       "pairs[1].outer"},
      {R"({"pairs": [{"outer": [0, 0]}, {"outer": [1, 1]}]})", "inner"},
      {R"({"shape": {"kind": "rectangle", "thickness": -1}})", "shape.thickness"},
      {R"({"version": 2})", "version"}};
  for (const auto& [text, cause] : faults) {
    here.write("bad.json", text);
    expect_refusal(here.hariko("frame bad.json --size 9x9 -o out.json"), "bad.json", cause);
  }
  here.write("box.json", R"({"shape": {"kind": "rectangle"}})");
  expect_refusal(here.hariko("frame box.json --size 9x9 --reveal 0 -o out.json"), "box.json", "--reveal");
  EXPECT_FALSE(here.has("out.json"));
}

TEST(FrameDocument, ReadsBackEveryBit) {
  for (const std::string kind :
       {R"("rounded", "radius": 13.7)", R"("chamfered", "radius": 5)", R"("balloon")",
        R"("skewed", "skew": 0.1)", R"("polygon", "corners": [[0, 0], [1, 0.3], [0.2, 1]])"}) {
    const auto first = io::parse_frame(
        io::Json::parse(R"({"fill": "#12345678", "shape": {"kind": )" + kind + "}}", "first"));
    const auto second = io::parse_frame(io::Json::parse(io::frame_json(first), "second"));
    EXPECT_TRUE(std::ranges::equal(first.frame.shape().pairs, second.frame.shape().pairs)) << kind;
    EXPECT_EQ(first.frame.shape().thickness, second.frame.shape().thickness);
    EXPECT_EQ(first.frame.shape().min_size, second.frame.shape().min_size);
    EXPECT_EQ(second.fill, (Color{0x12, 0x34, 0x56, 0x78}));
  }
}

}  // namespace
}  // namespace hariko::testing
