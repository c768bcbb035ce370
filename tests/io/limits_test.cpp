// Input past a limit of docs/limits.md is refused by name, within 1 GB of memory.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <array>
#include <filesystem>

#include "hariko/stroke.h"
#include "hariko/trail.h"
#include "io/image_file.h"
#include "support/program.h"

namespace hariko::testing {
namespace {

std::string repeated(const std::string& item, int count, char separator = ',') {
  std::string list;
  list.reserve((item.size() + 1) * count);
  for (int i = 0; i < count; ++i) {
    list.append(item).push_back(separator);
  }
  list.pop_back();
  return list;
}

/// A header that claims a size, without the pixels.
std::string png_claiming(int side) {
  std::string png = io::encode_png(io::Image(1, 1).view());
  for (const int field : {16, 20}) {
    png[field + 2] = static_cast<char>(side >> 8);
    png[field + 3] = static_cast<char>(side);
  }
  return png;
}

/// `copies` nodes of one mesh. An accessor with no buffer is all zeros, so the file stays small.
std::string gltf_of(int vertices, int copies, const std::string& more = R"("materials": [{}])",
                    int materials = 1) {
  std::string nodes = "0";
  for (int i = 1; i < copies; ++i) {
    nodes += fmt::format(",{}", i);
  }
  std::string primitives;
  for (int i = 0; i < materials; ++i) {
    primitives +=
        fmt::format(R"({}{{"attributes": {{"POSITION": 0}}, "material": {}}})", i > 0 ? "," : "", i);
  }
  return fmt::format(R"({{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": [{}]}}], "nodes": [{}],
      "meshes": [{{"primitives": [{}]}}],
      "accessors": [{{"componentType": 5126, "type": "VEC3", "count": {}}}], {}}})",
                     nodes, repeated(R"({"mesh": 0})", copies), primitives, vertices, more);
}

class Limits : public ::testing::Test {
 protected:
  void SetUp() override {
#ifdef __SANITIZE_ADDRESS__
    GTEST_SKIP() << "the sanitizer reserves more address space than the cap";
#endif
    folder.write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  }

  void expect_refused(const std::string& arguments, const std::string& cause) const {
    const Outcome outcome = folder.hariko(arguments, "ulimit -v 1048576;");
    EXPECT_THAT(outcome.status, ::testing::AnyOf(1, 2)) << arguments;
    EXPECT_THAT(outcome.err, ::testing::HasSubstr(cause)) << arguments;
    EXPECT_FALSE(folder.has("out") || folder.has("out.png")) << arguments;
  }

  void expect_model_refused(const std::string& name, const std::string& text,
                            const std::string& cause) const {
    folder.write(name, text);
    expect_refused("impostor " + name + " --threads 2 -o out", cause);
  }

  void expect_scene_refused(const std::string& fields, const std::string& cause) const {
    folder.write("s.json", "{" + fields + "}");
    expect_refused("render s.json -o out.png", cause);
  }

  Workspace folder;
};

TEST_F(Limits, OfFiles) {
  std::filesystem::resize_file(folder.write("long.json", ""), (256 << 20) + 1);
  expect_refused("render long.json -o out.png", "256 MB");
  std::filesystem::resize_file(folder.write("long.glb", ""), (1 << 30) + 1);
  expect_refused("impostor long.glb -o out", "1024 MB");
  folder.write("dense.json", "[" + repeated("[0,1]", 12'000'000) + "]");
  expect_refused("frame dense.json --size 9x9 -o out.png", "not enough memory");
  folder.write("wide.png", png_claiming(16385));
  expect_refused("trace wide.png -o out.png", "pixels a side");
}

TEST_F(Limits, OfFrames) {
  folder.write("pairs.json",
               "{\"pairs\": [" + repeated(R"({"outer":[0,0],"inner":[1,1]})", 1'048'577) + "]}");
  expect_refused("frame pairs.json --size 9x9 -o out.png", "1,048,576");
  folder.write("far.json", R"({"shape": {"kind": "polygon", "corners": [[0, 0], [2e9, 0], [0, 1]]}})");
  expect_refused("frame far.json --size 9x9 -o out.png", "1e9");
  folder.write("box.json", R"({"shape": {"kind": "rectangle"}})");
  expect_refused("frame box.json --size 2e9x9 -o out.png", "1e9");
}

TEST_F(Limits, OfStrokes) {
  folder.write("many.txt", repeated("0 1", 16'777'217, '\n'));
  expect_refused("stroke many.txt --width 1 -o out.png", "16777216");
  folder.write("many.json", "[" + repeated("[0,1]", 16'777'217) + "]");
  expect_refused("stroke many.json --width 1 -o out.png", "16777216");
  folder.write("far.txt", "0 0\n2e9 0\n");
  expect_refused("stroke far.txt --width 1 -o out.png", "1e9");
  folder.write("line.txt", "0 0\n1e8 0\n");
  expect_refused("stroke line.txt --width 2e9 -o out.png", "1e9");
  expect_refused("stroke line.txt --width 1 --cap round --dash 1 -o out.png", "dashes");
}

TEST(RuntimeLimits, OfStrokesThatNoCommandReaches) {
  const std::vector<float> dashes(257, 1);
  StrokeStyle style;
  style.dashes = dashes;
  EXPECT_THAT(Brush::create(style).status().message, ::testing::HasSubstr("256"));
  style.dashes = style.dashes.first(256);
  EXPECT_TRUE(Brush::create(style));
  EXPECT_THAT(Trail::create({.capacity = 32'001}).status().message, ::testing::HasSubstr("32,000"));
  EXPECT_THAT(Ribbon().build(std::vector<RibbonPoint>(32'001), {}, {0, 0, 1, 0}).message,
              ::testing::HasSubstr("32,000"));
}

TEST_F(Limits, OfSprites) {
  folder.write("sheet.png", io::encode_png(io::Image(257, 256, {}).view()));
  expect_refused("trace sheet.png --max-vertices 60001 -o out.png", "60,000");
  expect_refused("trace sheet.png --padding 257 -o out.png", "256");
  expect_refused("trace sheet.png --grid 257x256 -o out.png", "65536");
}

TEST_F(Limits, OfPolygons) {
  const auto expect_shape_refused = [&](const std::string& points, const std::string& cause) {
    folder.write("shape.json", "[[" + points + "]]");
    expect_refused("polygon union shape.json -o out.png", cause);
  };
  expect_shape_refused(repeated("[0,0],[1,0],[0,1]", 2'796'203), "8,388,608");
  expect_shape_refused("[0, 0], [2e30, 0], [0, 2e30]", "1e30");
  expect_shape_refused("[0, 0], [1e-31, 0], [0, 1e-31]", "1e-30");
  // Each of 4,000 strokes across meets each of 4,000 strokes down.
  std::string across;
  std::string down;
  for (int i = 0; i < 4000; ++i) {
    across += fmt::format("[{}, {}],", i % 2 * 4002 - 1, i);
    down += fmt::format("[{}, {}],", i, i % 2 * 4002 - 1);
  }
  expect_shape_refused(across + down + "[-9, -9]", "8 million");
}

TEST_F(Limits, OfCuts) {
  folder.write("shape.json", "[[[0, 0], [9, 0], [0, 9]]]");
  for (const auto& [cut, cause] :
       {std::pair(R"("type": "circle", "center": [1, 1], "radius": 1, "sides": 65537)", "65,536"),
        {R"("type": "capsule", "from": [1, 1], "to": [1e17, 1], "radius": 1)", "reaches so far"},
        {R"("type": "shatter", "center": [1, 1], "pieces": 4097)", "4,096"}}) {
    folder.write("cuts.json", fmt::format("[{{{}}}]", cut));
    expect_refused("cut shape.json --cuts cuts.json -o out.png", cause);
  }
}

TEST_F(Limits, OfModels) {
  expect_model_refused("one.gltf", gltf_of(15'000'003, 1), "15000000");
  expect_model_refused("many.gltf", gltf_of(300'000, 51), "5,000,000");
  expect_model_refused("materials.gltf",
                       gltf_of(3, 1, "\"materials\": [" + repeated("{}", 65536) + "]", 65536), "65,535");
  folder.write("big.png", png_claiming(16384));
  const std::string textures = R"("textures": [{"source": 0}, {"source": 1}, {"source": 2}],
      "images": [{"uri": "big.png"}, {"uri": "big.png"}, {"uri": "big.png"}], "materials": [{
      "normalTexture": {"index": 0}, "occlusionTexture": {"index": 1}, "emissiveTexture": {"index": 2}}])";
  expect_model_refused("textures.gltf", gltf_of(3, 1, textures), "pixels in all");
  folder.write("dot.png", png_claiming(1));
  const std::string uv_sets = R"("textures": [{"source": 0}], "images": [{"uri": "dot.png"}], "materials": [{
      "normalTexture": {"index": 0}, "occlusionTexture": {"index": 0, "texCoord": 1},
      "emissiveTexture": {"index": 0, "texCoord": 2}}])";
  expect_model_refused("sets.gltf", gltf_of(3, 1, uv_sets), "two UV sets");
  expect_model_refused("huge.obj", "v 0 0 0\nv 1e13 0 0\nv 0 1e13 0\nf 1 2 3\n", "1e12");
  expect_model_refused("point.gltf", gltf_of(3, 1), "1e-12");
}

TEST_F(Limits, OfImpostors) {
  for (const auto& [options, cause] : {std::pair("--views 65", "64"),
                                       {"--clip 0 --frames 1025", "1024"},
                                       {"--size 8193", "8192"},
                                       {"--views 2 --size 4096", "1024"},
                                       {"--size 8192 --threads 1", "not enough memory"}}) {
    expect_refused(fmt::format("impostor a.obj -o out {}", options), cause);
  }
}

TEST_F(Limits, OfScenes) {
  const auto objects = [](const std::string& object, int count) {
    return "\"objects\": [" + repeated(object, count) + "]";
  };
  expect_scene_refused(objects(R"({"shape": "quad"})", 100'001), "100000");
  expect_scene_refused(objects(R"({"shape": "sphere", "segments": 512})", 100), "10000000");
  expect_scene_refused(objects(R"({"shape": "sphere", "segments": 513})", 1), "512");
  expect_scene_refused(objects(R"({"shape": "quad", "position": [2e9, 0, 0]})", 1), "1000000000");
  expect_scene_refused(R"("size": [8193, 8], )" + objects(R"({"shape": "quad"})", 1), "8192");
  expect_scene_refused(R"("size": [8192, 8192], "samples": 4, )" + objects(R"({"shape": "quad"})", 1),
                       "samples");
  // The bits of each number pick a different list.
  const std::array effects = {"outline",      "rim",        "snow", "dissolve", "spikes",
                              "vertex_color", "alpha_mask", "wave", "rings"};
  std::string mixtures = R"({"shape": "quad"})";
  for (int bits = 1; bits < 300; ++bits) {
    std::string list;
    for (std::size_t i = 0; i < effects.size(); ++i) {
      list += (bits >> i & 1) != 0 ? fmt::format("{}\"{}\"", list.empty() ? "" : ",", effects[i]) : "";
    }
    mixtures += fmt::format(R"(, {{"shape": "quad", "material": [{}]}})", list);
  }
  expect_scene_refused("\"objects\": [" + mixtures + "]", "256");
  folder.write("s.json", "{" + objects(R"({"shape": "quad"})", 1) + "}");
  expect_refused("render s.json --frames 10001 -o out.png", "10000");
  ASSERT_EQ(folder.hariko("impostor a.obj --views 2 --size 16 -o baked").status, 0);
  expect_scene_refused(objects(R"({"impostor": "baked", "scatter": {"count": 1000001, "size": [9, 9]}})", 1),
                       "1000000");
  folder.write("s.json", R"({"table": {}, )" + objects(R"({"shape": "sphere", "segments": 512})", 9) + "}");
  expect_refused("shadow s.json -o out.glb", "2,000,000");
}

}  // namespace
}  // namespace hariko::testing
