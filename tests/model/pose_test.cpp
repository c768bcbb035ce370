#include "support/counting_allocator.h"
#include "support/test_models.h"

namespace hariko::testing {
namespace {

using ::testing::HasSubstr;

constexpr float half_root_two = 0.70710678F;

/// Where the square's corner (-1, -1, 0) goes.
Vec3 first_corner(const TestModel& source, Pose pose = {}) {
  PosedModel posed;
  EXPECT_STREQ(posed.pose(source.model(), pose).message, "");
  return posed.vertices().empty() ? Vec3{} : posed.vertices()[posed.indices()[0]].position;
}

TEST(Pose, ScalesThenTurnsThenMovesThenFollowsTheParent) {
  TestModel source;
  source.nodes.push_back({.translation = {0, 0, 100}});
  ModelNode& child = source.add(source.square());
  child.parent = 0;
  child.scale = {2, 3, 1};
  child.rotation = {0, 0, half_root_two, half_root_two};
  child.translation = {10, 0, 0};
  EXPECT_THAT(first_corner(source), is_near({13, -2, 100}));
}

TEST(Pose, KeepsFrontFacesAndNormalsOutwardUnderAMirror) {
  TestModel source;
  ModelPrimitive square = source.square();
  square.normals = source.keep<Vec3>({{0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}});
  source.add(square).scale = {-1, 1, 1};
  PosedModel posed;
  ASSERT_TRUE(posed.pose(source.model()));
  const auto corner = [&](int i) { return posed.vertices()[posed.indices()[i]]; };
  EXPECT_GT(cross(corner(1).position - corner(0).position, corner(2).position - corner(0).position).z, 0);
  EXPECT_THAT(corner(0).normal, is_near({0, 0, 1}));
}

TEST(Pose, TurnsNormalsByTheInverseOfAStretch) {
  TestModel source;
  ModelPrimitive square = source.square();
  square.normals = source.keep<Vec3>({{1, 0, 1}, {1, 0, 1}, {1, 0, 1}, {1, 0, 1}});
  source.add(square).scale = {4, 1, 3};
  PosedModel posed;
  ASSERT_TRUE(posed.pose(source.model()));
  EXPECT_THAT(posed.vertices()[0].normal, is_near({0.6F, 0, 0.8F}));
}

TEST(Pose, HoldsAStepAndTheEndsOfAChannel) {
  TestModel source;
  source.add(source.square());
  source.animate(0, Animated::translation, Interpolation::step, {1, 2}, {0, 0, 5, 0, 0, 9});
  EXPECT_EQ(first_corner(source, {0, 0}).z, 5);
  EXPECT_EQ(first_corner(source, {0, 1.99F}).z, 5);
  EXPECT_EQ(first_corner(source, {0, 2}).z, 9);
  EXPECT_EQ(first_corner(source, {0, 50}).z, 9);
}

TEST(Pose, TurnsAtASteadyRateTheShortWayRound) {
  TestModel source;
  source.add(source.square());
  // A half turn less 45 degrees, with the second key negated.
  source.animate(0, Animated::rotation, Interpolation::linear, {0, 3},
                 {0, 0, 0, 1, 0, 0, -0.92387953F, -0.38268343F});
  EXPECT_THAT(first_corner(source, {0, 1}), is_near({0, -2 * half_root_two, 0}));
}

TEST(Pose, NormalisesSkinWeightsAndIgnoresTheSkinnedNodesOwnPlace) {
  TestModel source;
  source.nodes = {{.translation = {0, 0, 4}}, {.translation = {0, 0, 8}}};
  source.skins = {{source.keep({0, 1}), source.keep({Mat4{}, Mat4{}})}};
  ModelPrimitive square = source.square();
  square.joints = source.keep<std::uint16_t>({0, 1, 0, 1, 0, 1, 0, 1});
  square.joint_weights = source.keep<float>({3, 1, 3, 1, 3, 1, 3, 1});
  ModelNode& node = source.add(square);
  node.skin = 0;
  node.translation = {50, 0, 0};
  EXPECT_THAT(first_corner(source), is_near({-1, -1, 5}));
}

TEST(Pose, AllocatesNothingTheSecondTime) {
  TestModel source;
  source.add(source.square());
  source.animate(0, Animated::scale, Interpolation::linear, {0, 1}, {1, 1, 1, 2, 2, 2});
  CountingAllocator allocator;
  PosedModel posed(&allocator);
  ASSERT_TRUE(posed.pose(source.model()));
  allocator.refuse_from = allocator.allocations;
  ASSERT_TRUE(posed.pose(source.model(), {0, 1}));
  EXPECT_THAT(posed.high(), is_near({2, 2, 0}));
}

TEST(Pose, NamesEachFaultAndKeepsTheLastPose) {
  const std::vector<std::pair<std::string, void (*)(TestModel&, ModelPrimitive&)>> faults = {
      {"past the last vertex",
       [](TestModel& m, ModelPrimitive& p) { p.indices = m.keep<std::uint32_t>({0, 1, 4}); }},
      {"multiple of 3", [](TestModel&, ModelPrimitive& p) { p.indices = p.indices.first(4); }},
      {"no triangles", [](TestModel&, ModelPrimitive& p) { p.indices = {}; }},
      {"differ in length", [](TestModel&, ModelPrimitive& p) { p.uvs[0] = p.uvs[0].first(3); }},
      {"not finite", [](TestModel& m, ModelPrimitive& p) { p.normals = m.keep<Vec3>({{NAN}, {}, {}, {}}); }},
      {"parent", [](TestModel& m, ModelPrimitive&) { m.nodes.push_back({.parent = 0}); }},
      {"image does not exist",
       [](TestModel& m, ModelPrimitive&) { m.materials.push_back({.normal_texture = {.image = 0}}); }},
      {"out of order",
       [](TestModel& m, ModelPrimitive&) {
         m.animate(0, Animated::scale, Interpolation::step, {1, 0}, {1, 1, 1, 1, 1, 1});
       }},
      {"do not match its keys",
       [](TestModel& m, ModelPrimitive&) {
         m.animate(0, Animated::scale, Interpolation::cubic_spline, {0}, {1, 1, 1});
       }},
  };
  TestModel good;
  good.add(good.square());
  PosedModel posed;
  ASSERT_TRUE(posed.pose(good.model()));
  for (const auto& [cause, spoil] : faults) {
    TestModel bad;
    ModelPrimitive square = bad.square();
    spoil(bad, square);
    bad.add(square);
    EXPECT_THAT(posed.pose(bad.model()).message, HasSubstr(cause));
    EXPECT_EQ(posed.indices().size(), 6U);
  }
}

TEST(Pose, CountsEveryInstanceAgainstTheTriangleLimit) {
  TestModel source;
  ModelPrimitive many = source.square();
  many.indices = source.memory.keep(std::vector<std::uint32_t>(30'000));
  const ModelNode node = source.add(many);
  source.nodes.resize(501, node);
  EXPECT_EQ(validate(source.model()).error, Error::limit);
  source.nodes.pop_back();
  EXPECT_TRUE(validate(source.model()));
}

}  // namespace
}  // namespace hariko::testing
