// Input past a limit of docs/limits.md is refused by name, within 1 GB of memory.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <filesystem>

#include "io/image_file.h"
#include "support/program.h"

namespace hariko::testing {
namespace {

std::string repeated(const std::string& item, int count) {
  std::string list = item;
  for (int i = 1; i < count; ++i) {
    list.append(",").append(item);
  }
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
  folder.write("wide.png", png_claiming(16385));
  expect_refused("trace wide.png -o out.png", "pixels a side");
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
  ASSERT_EQ(folder.hariko("impostor a.obj --views 2 --size 16 -o baked").status, 0);
  expect_scene_refused(objects(R"({"impostor": "baked", "scatter": {"count": 1000001, "size": [9, 9]}})", 1),
                       "1000000");
  folder.write("s.json", R"({"table": {}, )" + objects(R"({"shape": "sphere", "segments": 512})", 9) + "}");
  expect_refused("shadow s.json -o out.glb", "2,000,000");
}

}  // namespace
}  // namespace hariko::testing
