// glTF files written out by hand, right and wrong.
#include <cstring>
#include <nlohmann/json.hpp>

#include "io/error.h"
#include "support/data.h"
#include "support/program.h"
#include "support/test_models.h"

namespace hariko::testing {
namespace {

using nlohmann::json;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

class Gltf : public ::testing::Test {
 protected:
  Gltf() {
    const std::array<float, 12> corners = {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0};
    const std::array<std::uint16_t, 4> indices = {0, 1, 2, 9};
    std::string bytes(sizeof(corners) + sizeof(indices), '\0');
    std::memcpy(bytes.data(), corners.data(), sizeof(corners));
    std::memcpy(bytes.data() + sizeof(corners), indices.data(), sizeof(indices));
    folder.write("my data.bin", bytes);
  }

  /// One triangle, after changes given as JSON pointers and their new values.
  io::OwnedModel read(const std::string& changes = "{}") const {
    json document = json::parse(R"({
      "asset": {"version": "2.0"},
      "scenes": [{"nodes": [0]}],
      "nodes": [{"mesh": 0}],
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "material": 0}]}],
      "materials": [{}],
      "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 4},
                    {"bufferView": 1, "componentType": 5123, "type": "SCALAR", "count": 3}],
      "bufferViews": [{"buffer": 0, "byteLength": 48}, {"buffer": 0, "byteOffset": 48, "byteLength": 8}],
      "buffers": [{"uri": "my%20data.bin", "byteLength": 56}]})");
    const json edits = json::parse(changes);
    for (const auto& [pointer, value] : edits.items()) {
      document[json::json_pointer(pointer)] = value;
    }
    return io::read_model(folder.write("a.gltf", document.dump()));
  }

  static PosedModel posed(const io::OwnedModel& owned) {
    PosedModel result;
    EXPECT_TRUE(result.pose(owned.model));
    return result;
  }

  Workspace folder;
};

TEST_F(Gltf, RefusesEachFaultByName) {
  const std::pair<const char*, const char*> faults[] = {
      {R"({"/extensionsRequired": ["KHR_texture_basisu"]})", "KHR_texture_basisu"},
      {R"({"/asset/version": "1.0"})", "only glTF 2"},
      {R"({"/asset/version": "2.1", "/asset/minVersion": "2.1"})", "a later glTF"},
      {R"({"/accessors/0/count": 5})", "accessors[0]: it runs past the end"},
      {R"({"/accessors/0/count": 4000000000})", "accessors[0].count"},
      {R"({"/accessors/0/type": "VEC2"})", "wrong type"},
      {R"({"/accessors/1/componentType": 5122})", "unsigned"},
      {R"({"/accessors/1/byteOffset": 2})", "past the last vertex"},
      {R"({"/bufferViews/1/byteLength": 80})", "truncated"},
      {R"({"/buffers/0/uri": "gone.bin"})", "buffer \"gone.bin\" is missing"},
      {R"({"/nodes/0/mesh": 3})", "meshes[3] does not exist"},
      {R"({"/nodes/0/children": [0]})", "cycle"},
      {R"({"/nodes/1": {"children": [2]}, "/nodes/2": {"children": [1]}})", "cycle"},
      {R"({"/nodes/0/children": [1, 1], "/nodes/1": {}})", "two parents"},
      {R"({"/meshes/0/primitives/0/mode": 1})", "no triangles"},
      {R"({"/materials/0/normalTexture/index": 0, "/textures/0/source": 0, "/images/0/uri": "bark.png"})",
       "texture \"bark.png\" is missing"},
      {R"({"/materials/0/normalTexture/index": 0, "/textures/0/source": 0, "/images/0/uri": "my data.bin"})",
       "texture \"my data.bin\": not a PNG"},
      {R"({"/bufferViews/0/extensions/EXT_meshopt_compression":
           {"buffer": 0, "byteLength": 48, "byteStride": 12, "count": 4, "mode": "ATTRIBUTES"}})",
       "damaged"},
      {R"({"/meshes/0/primitives/0/extensions/KHR_draco_mesh_compression": {"bufferView": 0}})", "damaged"},
  };
  for (const auto& [changes, cause] : faults) {
    const auto read_it = [&, edits = changes] { read(edits); };
    EXPECT_THAT(read_it,
                ::testing::ThrowsMessage<io::FileError>(AllOf(HasSubstr("a.gltf"), HasSubstr(cause))));
  }
}

TEST_F(Gltf, ListsItsFilesAndWarnsOfAnIgnoredExtension) {
  const io::OwnedModel owned = read(R"({"/extensionsUsed": ["KHR_materials_transmission"]})");
  EXPECT_THAT(owned.sources, ElementsAre(folder.path("a.gltf"), folder.path("my data.bin")));
  EXPECT_THAT(owned.warnings, ElementsAre(HasSubstr("KHR_materials_transmission")));
}

TEST_F(Gltf, WindsEveryTriangleOfAStripTheSameWay) {
  const PosedModel strip =
      posed(read(R"({"/meshes/0/primitives/0/mode": 5, "/meshes/0/primitives/0/indices": null})"));
  ASSERT_EQ(strip.indices().size(), 6U);
  for (const PosedVertex& vertex : strip.vertices()) {
    EXPECT_THAT(vertex.normal, is_near({0, 0, 1}));
  }
}

TEST_F(Gltf, ClampsVertexColours) {
  const std::array<float, 12> colors = {2, -1, 0.5F};
  folder.write("colors.bin", {reinterpret_cast<const char*>(colors.data()), sizeof colors});
  const io::OwnedModel owned = read(R"({"/buffers/1": {"uri": "colors.bin", "byteLength": 48},
    "/bufferViews/2": {"buffer": 1, "byteLength": 48},
    "/accessors/2": {"bufferView": 2, "componentType": 5126, "type": "VEC3", "count": 4},
    "/meshes/0/primitives/0/attributes/COLOR_0": 2})");
  EXPECT_EQ(owned.model.nodes[0].primitives[0].colors[0], (Vec4{1, 0, 0.5F, 1}));
}

TEST_F(Gltf, LeavesMorphedTangentsToBeDerivedAndWarnsOfMorphedColours) {
  const io::OwnedModel owned = read(R"({"/accessors/2": {"componentType": 5126, "type": "VEC4", "count": 4},
    "/meshes/0/primitives/0/attributes/TANGENT": 2,
    "/meshes/0/primitives/0/targets": [{"TANGENT": 0, "COLOR_0": 0}]})");
  EXPECT_TRUE(owned.model.nodes[0].primitives[0].tangents.empty());
  EXPECT_THAT(owned.warnings, ElementsAre(HasSubstr("colours")));
}

TEST_F(Gltf, AppliesSparseValues) {
  // Vertex 1 takes the fourth corner's place.
  const io::OwnedModel owned = read(R"({"/accessors/0/sparse": {"count": 1,
      "indices": {"bufferView": 1, "byteOffset": 2, "componentType": 5123},
      "values": {"bufferView": 0, "byteOffset": 36}}})");
  EXPECT_EQ(owned.model.nodes[0].primitives[0].positions[1], (Vec3{1, 1, 0}));
}

TEST_F(Gltf, ShowsTheDefaultSceneAlone) {
  const PosedModel scene = posed(
      read(R"({"/scene": 1, "/scenes/1/nodes": [1], "/nodes/1": {"mesh": 0, "translation": [5, 0, 0]}})"));
  EXPECT_EQ(scene.low(), (Vec3{5, 0, 0}));
}

TEST_F(Gltf, PlacesGpuInstancesInsideTheirNode) {
  const PosedModel instances = posed(read(R"({"/nodes/0/scale": [3, 3, 3],
      "/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/TRANSLATION": 0})"));
  EXPECT_EQ(instances.indices().size(), 12U);
  EXPECT_EQ(instances.high(), (Vec3{6, 6, 0}));
}

TEST_F(Gltf, TakesAWebpTextureOverItsFallback) {
  HARIKO_SKIP_WITHOUT_DATA();
  const std::string webp = io::read_file(data_path("sprites/robot.webp"));
  folder.write("robot.webp", webp);
  const io::OwnedModel owned = read(R"({"/extensionsRequired": ["EXT_texture_webp"],
      "/materials/0/pbrMetallicRoughness/baseColorTexture/index": 0,
      "/textures/0": {"source": 0, "extensions": {"EXT_texture_webp": {"source": 1}}},
      "/images": [{"uri": "absent.png"}, {"uri": "robot.webp"}]})");
  ASSERT_EQ(owned.model.images.size(), 1U);
  EXPECT_EQ(owned.model.images[0].width, io::decode_image(webp, "robot.webp").width);
}

// The extension's own example: the lower left quadrant of the image, turned a quarter.
TEST_F(Gltf, ComposesATextureTransformAsTheExtensionDoes) {
  folder.write("t.png", io::encode_png(io::Image(1, 1).view()));
  const io::OwnedModel owned = read(R"({"/textures/0/source": 0, "/images/0/uri": "t.png",
      "/materials/0/emissiveTexture": {"index": 0, "extensions": {"KHR_texture_transform":
          {"offset": [0, 1], "rotation": 1.57079632679, "scale": [0.5, 0.5]}}}})");
  const Point corner = owned.model.materials[0].emission_texture.uv_transform({1, 1});
  EXPECT_NEAR(corner.x, 0.5, 1e-6);
  EXPECT_NEAR(corner.y, 0.5, 1e-6);
}

}  // namespace
}  // namespace hariko::testing
