#include <gmock/gmock.h>

#include "cli/demo/mahjong.h"
#include "core/runtime.h"
#include "gl/scenes.h"
#include "hariko/shadow_shape.h"
#include "scene/baked_shadows.h"
#include "scene/primitives.h"
#include "support/counting_allocator.h"
#include "support/program.h"

namespace hariko::testing {
namespace {

using scene::placement;

constexpr Receiver table = {{-4, 0, 4}, {8, 0, 0}, {0, 0, -8}};
constexpr Vec4 noon = {0, 1, 0, 0};

struct Solid {
  explicit Solid(const scene::Geometry& geometry) : indices(geometry.indices) {
    for (const scene::SurfaceVertex& vertex : geometry.vertices) {
      positions.push_back(vertex.position);
    }
  }

  ShadowCaster at(Vec3 position, Vec3 scale = {1, 1, 1}) const {
    return {positions, indices, placement(position, {}, scale)};
  }

  std::vector<Vec3> positions;
  std::vector<std::uint32_t> indices;
};

class Shape : public ::testing::Test {
 protected:
  double area(Vec4 light, const std::vector<ShadowCaster>& casters, const Receiver& receiver = table) {
    const Status status = shape.cast(receiver, light, casters);
    EXPECT_TRUE(status) << status.message;
    return shape.polygon().area();
  }

  Solid cube{scene::box({1, 1, 1}, 3)};
  ShadowShape shape;
};

TEST_F(Shape, OfACubeIsItsAnalyticHexagon) {
  // A unit square swept along (2, 1).
  EXPECT_NEAR(area({-2, 1, -1, 0}, {cube.at({0, 0.5F, 0})}), 1 + 2 + 1, 1e-5);
  ASSERT_EQ(shape.polygon().islands().size(), 1);
  for (const Vec3 corner : {Vec3{-0.5F, 0, -0.5F}, Vec3{2.5F, 0, 0.5F}, Vec3{1.5F, 0, 1.5F}}) {
    const Ring ring = shape.polygon().islands()[0].rings[0];
    EXPECT_TRUE(
        std::ranges::any_of(ring, [&](Point p) { return length(shape.to_world(p) - corner) < 1e-5F; }));
  }
  // A lamp at twice its height doubles its top, whatever the sign of w, and though the cube is mirrored.
  EXPECT_NEAR(area({0, -6, 0, -3}, {cube.at({0, 0.5F, 0}, {-1, 1, 1})}), 4, 1e-5);
}

TEST_F(Shape, OfATorusHasAHole) {
  const Solid torus(scene::torus(2, 0.5F, 128));
  EXPECT_NEAR(area(noon, {torus.at({0, 1, 0})}), pi * (2.5 * 2.5 - 1.5 * 1.5), 0.01);
  ASSERT_EQ(shape.polygon().islands().size(), 1);
  EXPECT_EQ(shape.polygon().islands()[0].rings.size(), 2);
}

TEST_F(Shape, LeavesOutWhatIsBelowThePlaneAboveTheLightOrOffTheReceiver) {
  EXPECT_EQ(area(noon, {cube.at({0, -1, 0})}), 0);
  EXPECT_EQ(area({0, 2, 0, 1}, {cube.at({1, 4, 0})}), 0);
  EXPECT_EQ(area({0, -1, 0, 0}, {cube.at({0, 1, 0})}), 0);
  EXPECT_NEAR(area(noon, {cube.at({4, 1, -4})}), 0.25, 1e-5);
  // The half of a sunken cube that shows shades from x = -0.5 to 1.
  EXPECT_NEAR(area({-1, 1, 0, 0}, {cube.at({0, 0, 0})}), 1.5, 1e-5);
  // A post past the lamp's height shades a wedge out to the edge: from x = 1, 1 wide, to x = 4, 4 wide.
  EXPECT_NEAR(area({0, 2, 0, 1}, {cube.at({1.5F, 3, 0}, {1, 6, 1})}), 7.5, 1e-5);
}

TEST_F(Shape, MeshCoversOverlapsOnceOnASkewedWall) {
  const Receiver wall = {{-6, -4, -2}, {8, 0, 0}, {4, 8, 0}};
  EXPECT_NEAR(area({0, 0, 1, 0}, {cube.at({}), cube.at({0.5F, 0.5F, 1}), cube.at({})}, wall), 1.75, 1e-5);
  const ShadowMesh mesh = shape.mesh(0.25F).value();
  double covered = 0;
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
    const Vec3 a = mesh.positions[mesh.indices[i]];
    const float twice =
        cross(mesh.positions[mesh.indices[i + 1]] - a, mesh.positions[mesh.indices[i + 2]] - a).z;
    EXPECT_GE(twice, 0);
    EXPECT_EQ(a.z, -1.75F);
    covered += twice / 2;
  }
  EXPECT_NEAR(covered, 1.75, 1e-5);
}

TEST_F(Shape, RefusesABadCasterByItsIndexAndKeepsTheLastShadow) {
  area(noon, {cube.at({0, 1, 0})});
  Solid broken = cube;
  broken.positions[5].x = NAN;
  for (const ShadowCaster& bad : {broken.at({}), cube.at({INFINITY, 0, 0}), ShadowCaster{{}, cube.indices}}) {
    const ShadowCaster casters[] = {cube.at({}), bad};
    EXPECT_EQ(shape.cast(table, noon, casters).index, 1);
    EXPECT_NEAR(shape.polygon().area(), 1, 1e-5);
  }
}

TEST_F(Shape, SurvivesEveryRefusedAllocationAndThenAllocatesNothing) {
  CountingAllocator allocator;
  const ShadowCaster casters[] = {cube.at({0, 1, 0})};
  for (std::size_t allowed = 0;; ++allowed) {
    ShadowShape counted(&allocator);
    allocator.refuse_from = allocator.allocations + allowed;
    const Status status = counted.cast(table, noon, casters);
    if (status && counted.mesh(0)) {
      allocator.refuse_from = SIZE_MAX;
      // The polygon alternates between two sets of buffers.
      ASSERT_TRUE(counted.cast(table, noon, casters) && counted.mesh(0));
      allocator.refuse_from = allocator.allocations;
      EXPECT_TRUE(counted.cast(table, noon, casters) && counted.mesh(0));
      break;
    }
    ASSERT_TRUE(status || status.error == Error::out_of_memory);
  }
  EXPECT_EQ(allocator.live_bytes, 0);
}

TEST(BakedShadow, LooksLikeTheDrawnOneOnTheMahjongTable) {
  scene::Scene drawn = demo::MahjongSet().scene({R"("unlit")", R"({"mode": "direct"})"});
  drawn.supersample = 1;
  scene::Scene baked = drawn;
  baked.shadows.mode = scene::ShadowMode::off;
  const io::Image bare = gl::draw_scene(baked);
  baked.objects.push_back(
      scene::ModelObjects(scene::bake_shadows(drawn, 0.001F, "mahjong"), "shadow").at().front());
  const io::Image expected = gl::draw_scene(drawn);
  EXPECT_GT(count_differences(expected, bare, 8), 50'000);
  EXPECT_LT(count_differences(expected, gl::draw_scene(baked), 8), 500);
}

TEST(ShadowCommand, WritesValidGltfWithNoDriver) {
  const Workspace folder;
  folder.write("a.json", R"({"objects": [{"shape": "torus"}], "table": {}})");
  const Outcome outcome = folder.hariko("shadow a.json -o a.glb", "__EGL_VENDOR_LIBRARY_FILENAMES=none");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(folder.gltf_complaints("a.glb"), "");
  folder.write("b.json", R"({"objects": [{"shape": "torus"}]})");
  expect_refusal(folder.hariko("shadow b.json -o b.glb"), "b.json", "no \"table\"");
  folder.write("c.json", R"({"objects": [{"shape": "torus"}], "table": {}, "shadows": {"mode": "off"}})");
  expect_refusal(folder.hariko("shadow c.json -o c.glb"), "c.json", "shadows are off");
  folder.write("d.json", R"({"objects": [{"shape": "torus", "material": "dissolve"}], "table": {}})");
  EXPECT_EQ(folder.hariko("shadow d.json -o d.glb").err,
            "hariko: d.json: warning: the shadow ignores the dissolve effect\n");
}

TEST(BakedShadow, FollowsAnAlphaMaskAsTheDrawnOneDoes) {
  auto leaf = std::make_shared<io::Image>(32, 32);
  for (int y = 0; y < 32; ++y) {
    for (int x = 0; x < 32; ++x) {
      leaf->at(x, y).a =
          static_cast<std::uint8_t>(std::clamp(40 * (11 - std::hypot(x - 12, y - 18)), 0.0, 255.0));
    }
  }
  scene::Object card{std::make_shared<scene::Geometry>(scene::quad({2, 2}))};
  card.transform.m[13] = 1.2F;
  card.material["texture"].set("map", leaf).set("tiling", {2, 1}).set("shear", {0.3F, 0});
  card.material["alpha_mask"].set("cutoff", 0.4F);
  scene::Scene drawn = {.width = 256, .height = 256, .camera = {.position = {0, 14, 3}}};
  drawn.objects = {card};
  drawn.add_table({std::make_shared<scene::Geometry>(scene::plane({9, 9}))});
  scene::Scene baked = drawn;
  baked.shadows.mode = scene::ShadowMode::off;
  const io::Image bare = gl::draw_scene(baked);
  baked.objects.push_back(
      scene::ModelObjects(scene::bake_shadows(drawn, 0.001F, "leaf"), "shadow").at().front());
  const io::Image expected = gl::draw_scene(drawn);
  const auto shaded = count_differences(expected, bare, 30);
  EXPECT_GT(shaded, 500);
  EXPECT_LT(count_differences(expected, gl::draw_scene(baked), 30), shaded / 10);
}

}  // namespace
}  // namespace hariko::testing
