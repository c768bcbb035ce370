#include <filesystem>

#include "cli/demo/forest_art.h"
#include "io/error.h"
#include "io/json.h"
#include "support/data.h"
#include "support/program.h"
#include "support/test_models.h"

namespace hariko::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

constexpr std::string_view triangle_obj =
    "mtllib a.mtl\r\nusemtl bark\r\nv 0 0 0\r\nv 1 0 0\r\nv 0 1 0\r\nvt 0 0.25\r\nf 1/1 2/1 3/1\r\n";

PosedModel posed(const io::OwnedModel& owned, Pose pose = {}) {
  PosedModel result;
  EXPECT_TRUE(result.pose(owned.model, pose));
  return result;
}

TEST(ModelFile, FindsATextureThatAnotherMachinesPathNames) {
  const Workspace folder;
  std::filesystem::create_directory(folder.path("Textures"));
  folder.write("Textures/bark.png", io::encode_png(io::Image(3, 2).view()));
  folder.write("a.mtl", "newmtl bark\r\nmap_Kd C:\\Users\\ann\\BARK.PNG\r\n");
  const io::OwnedModel owned = io::read_model(folder.write("a.OBJ", triangle_obj));
  ASSERT_EQ(owned.model.images.size(), 1U);
  EXPECT_EQ(owned.model.images[0].width, 3);
  EXPECT_EQ(owned.sources.size(), 3U);
  EXPECT_EQ(posed(owned).vertices()[0].uvs[0].y, 0.75F) << "OBJ's V runs up the image";
}

TEST(ModelFile, NamesAMissingMaterialLibraryOrTexture) {
  const Workspace folder;
  const auto read = [&] { io::read_model(folder.write("tree.obj", triangle_obj)); };
  EXPECT_THAT(read, ThrowsMessage<io::FileError>(HasSubstr("material library \"a.mtl\" is missing")));
  folder.write("a.mtl", "newmtl bark\nmap_Kd bark.png\n");
  EXPECT_THAT(read, ThrowsMessage<io::FileError>(HasSubstr("texture \"bark.png\" is missing")));
}

TEST(ModelFile, WarnsOfAMaterialThatNoLibraryDefines) {
  const Workspace folder;
  folder.write("a.mtl", "newmtl stone\nKd 1 0 0\n");
  EXPECT_THAT(io::read_model(folder.write("a.obj", triangle_obj)).warnings,
              ::testing::ElementsAre(HasSubstr("\"bark\"")));
}

TEST(ModelFile, ReadsObjAndMtlWithAByteOrderMarkAndIndentedLines) {
  const Workspace folder;
  folder.write("a.mtl", "\xef\xbb\xbf\tnewmtl bark\n\tKd 1 0.5 0\n");
  const io::OwnedModel owned = io::read_model(folder.write(
      "a.obj", "\xef\xbb\xbfv 0 0 -3\n  v 1 0 0\n\tv 0 1 0\n mtllib a.mtl\nusemtl bark\n  f 1 2 3"));
  EXPECT_EQ(posed(owned).low(), (Vec3{0, 0, -3}));
  EXPECT_EQ(owned.model.materials[0].base_color, (Vec4{1, 0.5F, 0, 1}));
}

TEST(ModelFile, TakesAnOpacityMapAsAlpha) {
  const Workspace folder;
  folder.write("leaf.png", io::encode_png(io::Image(2, 2, {10, 200, 30}).view()));
  folder.write("mask.png", io::encode_png(io::Image(1, 1, {70, 70, 70}).view()));
  folder.write("a.mtl", "newmtl bark\nmap_Kd leaf.png\nmap_d mask.png\n");
  const io::OwnedModel owned = io::read_model(folder.write("a.obj", triangle_obj));
  EXPECT_EQ(owned.model.images[0].at(1, 1), (Color{10, 200, 30, 70}));
}

TEST(ModelFile, RefusesABinaryGltfCutAnywhere) {
  TestModel source;
  source.add(source.square(), {.base_color_texture = source.texture({})});
  const std::string whole = io::encode_glb(source.model());
  const Workspace folder;
  for (std::size_t size = 0; size < whole.size(); size += 7) {
    EXPECT_THROW(io::read_model(folder.write("cut.glb", whole.substr(0, size))), io::FileError) << size;
  }
}

TEST(ModelFile, WritesTheSampleArtAsValidGltfThatReadsBack) {
  const Workspace folder;
  for (const auto& [name, art] :
       {std::pair("tree.glb", demo::leafy_tree()), {"walker.glb", demo::toadstool()}}) {
    const io::OwnedModel again = io::read_model(folder.write(name, io::encode_glb(art.model)));
    const Pose pose = {art.model.clips.empty() ? -1 : 0, 0.3F};
    EXPECT_THAT(posed(again, pose).high(), is_near(posed(art, pose).high()));
    EXPECT_EQ(again.model.images.size(), art.model.images.size());
  }
  EXPECT_EQ(folder.gltf_complaints("*.glb"), "");
}

TEST(ModelFile, WritesValidGltfOfValuesThatOnlyAModelAllows) {
  TestModel source;
  ModelTexture second_set = source.texture({});
  second_set.uv_set = 1;
  ModelPrimitive plain = source.square();
  plain.uvs = {};
  plain.normals = source.keep<Vec3>({{0, 0, 2}, {0, 0, 0}, {0, 0, 1}, {0, 0, 1}});
  plain.tangents = source.keep<Vec4>({{3, 0, 0, 0}, {1, 0, 0, -2}, {1, 0, 0, 1}, {1, 0, 0, 1}});
  plain.colors = source.keep<Vec4>({{2, -1, 0, 1}, {}, {}, {}});
  plain.joints = source.keep<std::uint16_t>({0, 0, 0, 1, 1, 0, 1, 1});
  plain.joint_weights = source.keep<float>({1, 1, 2, 0, 1, 3, 1, 1});
  ModelPrimitive morphed = plain;
  morphed.morph_targets = source.keep({MorphTarget{plain.positions}, MorphTarget{}});
  source.materials = {{.base_color = {2, 1, 1, 1}, .base_color_texture = second_set}};
  source.materials[0].roughness = 3;
  source.nodes = {{.primitives = source.keep({plain, morphed})}, {}, {}};
  source.nodes[0].skin = 0;
  source.nodes[0].morph_weights = source.keep<float>({0.5F, 0, 1});
  source.nodes[1].rotation = {0, 0, 0, 2};
  source.skins = {{source.keep({1, 2}), source.keep({Mat4{}, Mat4{}})}};
  source.animate(1, Animated::rotation, Interpolation::linear, {-1, 0, 0},
                 {0, 0, 0, 2, 0, 3, 0, 0, 0, 0, 0, 1});
  source.animate(2, Animated::scale, Interpolation::cubic_spline, {0}, {0, 0, 0, 2, 2, 2, 0, 0, 0});
  source.animate(0, Animated::morph_weights, Interpolation::step, {0}, {1, 0, 0});
  ASSERT_TRUE(validate(source.model()));
  const Workspace folder;
  const io::OwnedModel again = io::read_model(folder.write("odd.glb", io::encode_glb(source.model())));
  EXPECT_EQ(folder.gltf_complaints("odd.glb"), "");
  // Morphed to 1.5, and then doubled: wholly at the top left corner, and by a quarter at the top right.
  EXPECT_THAT(posed(again, {1, 0}).high(), is_near({1.875F, 3, 0}));
  EXPECT_THAT(posed(again, {2, 0}).high(), is_near({2, 2, 0}));
}

TEST(ModelFile, TakesAnAddressForAFileBesideTheModel) {
  const Workspace folder;
  folder.write("a.mtl", "newmtl bark\nmap_Kd file:///art/bark.png\n");
  const auto read = [&] { return io::read_model(folder.write("a.obj", triangle_obj)); };
  EXPECT_THAT(read, ThrowsMessage<io::FileError>(HasSubstr("bark.png\" is missing")));
  folder.write("bark.png", io::encode_png(io::Image(3, 2).view()));
  EXPECT_EQ(read().sources.back(), folder.path("bark.png"));
}

// Its accessors state the box that the uncompressed mesh had.
TEST(ModelFile, DecodesDracoIntoTheStatedBounds) {
  HARIKO_SKIP_WITHOUT_DATA();
  const std::string path = data_path("models/milktruck_draco/CesiumMilkTruck.gltf");
  const io::Json accessors = io::Json::read(path).field("accessors");
  const io::OwnedModel truck = io::read_model(path);
  for (const ModelNode& node : truck.model.nodes) {
    for (const ModelPrimitive& primitive : node.primitives) {
      const float highest = std::ranges::max(primitive.positions, {}, &Vec3::y).y;
      const auto states_it = [&](const io::Json& accessor) {
        return accessor.field("type").text() == "VEC3" &&
               std::abs(accessor.field("max")[1].number() - highest) < 0.01;
      };
      EXPECT_TRUE(std::ranges::any_of(accessors.elements(), states_it)) << highest;
    }
  }
  EXPECT_EQ(posed(truck).indices().size() / 3, 3624U);
}

TEST(ModelFile, PlaysAnFbxSkeleton) {
  HARIKO_SKIP_WITHOUT_DATA();
  const io::OwnedModel owned = io::read_model(data_path("models/animation_with_skeleton.fbx"));
  ASSERT_EQ(owned.model.clips.size(), 1U);
  const PosedModel start = posed(owned, {0, 0});
  const PosedModel later = posed(owned, {0, owned.model.clips[0].end() / 2});
  const float size = length(start.high() - start.low());
  EXPECT_GT(length(later.high() - start.high()) + length(later.low() - start.low()), 0.01F * size);
  EXPECT_NEAR(length(later.high() - later.low()), size, 0.5F * size);
}

TEST(ModelFile, FindsAClipByNameInAnyCaseOrByNumberAndListsThemOtherwise) {
  const io::OwnedModel walker = demo::toadstool();
  EXPECT_EQ(walker.clip_index("WALK", "w.glb"), 0);
  EXPECT_EQ(walker.clip_index("0", "w.glb"), 0);
  EXPECT_THAT([&] { walker.clip_index("run", "w.glb"); },
              ThrowsMessage<io::FileError>(HasSubstr("the clips are \"walk\"")));
}

}  // namespace
}  // namespace hariko::testing
