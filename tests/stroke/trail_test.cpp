#include "hariko/trail.h"

#include "stroke/drawing.h"
#include "support/counting_allocator.h"

namespace hariko::testing {
namespace {

TEST(Trail, FadesAndNarrowsWithAgeInConstantMemory) {
  CountingAllocator memory;
  Trail trail = Trail::create({.capacity = 64, .lifetime = 0.505}, &memory).value();
  memory.refuse_from = 0;
  for (int tick = 0; tick <= 1000; ++tick) {
    ASSERT_TRUE(trail.move_to({2.0F * static_cast<float>(tick), 0, 0}, tick / 100.0));
  }
  const std::span<const StrokePoint> points = trail.flat_points(10);
  EXPECT_NEAR(points.back().position.x, 1899, 0.01);
  const io::FlatMesh mesh = flat(drawn(std::vector(points.begin(), points.end()), {.width = 20}));
  EXPECT_NEAR(sample(mesh, {1949.5, 4}).color.a, 128, 2);
  EXPECT_EQ(sample(mesh, {1949.5, 6}).color.a, 0);
  EXPECT_TRUE(trail.points(10.6).empty());
  EXPECT_FALSE(trail.move_to({}, 9));
}

TEST(Trail, KeepsItsHeadOnTheObjectAndItsPointsSpaced) {
  Trail trail = Trail::create({.capacity = 4, .lifetime = 100, .spacing = 9.5F}).value();
  for (int tick = 0; tick <= 55; ++tick) {
    ASSERT_TRUE(trail.move_to({static_cast<float>(tick), 0, 0}, tick));
  }
  std::vector<float> xs;
  for (const RibbonPoint& point : trail.points(55)) {
    xs.push_back(point.position.x);
  }
  EXPECT_EQ(xs, (std::vector<float>{55, 50, 40, 30}));
}

TEST(Ribbon, FacesTheEyeAtItsFullWidth) {
  std::vector<RibbonPoint> helix(60);
  for (std::size_t i = 0; i < helix.size(); ++i) {
    const auto turn = static_cast<float>(i) / 8;
    helix[i].position = {5 * std::cos(turn), 3 * turn, 5 * std::sin(turn)};
  }
  const Vec3 eye = {4, 10, 40};
  Ribbon ribbon;
  ASSERT_TRUE(ribbon.build(helix, {.width = 0.5F}, {eye.x, eye.y, eye.z, 1}));
  const auto vertices = ribbon.vertices();
  for (std::size_t i = 0; i < helix.size(); ++i) {
    const Vec3 across = vertices[2 * i].position - vertices[2 * i + 1].position;
    EXPECT_NEAR(length(across), 0.5, 0.01);
    EXPECT_NEAR(dot(across, eye - helix[i].position), 0, 1e-3);
  }
  EXPECT_EQ(ribbon.indices().size(), 6 * 59U);
  EXPECT_FLOAT_EQ(vertices.back().uv.x, 1);
}

TEST(Ribbon, StaysFiniteWhenItHeadsForTheEyeOrDoublesBack) {
  const std::vector<RibbonPoint> points = {{{0, 0, 0}}, {{0, 0, 1}}, {{0, 0, 1}}, {{3, 0, 1}}, {{0, 0, 1}}};
  Ribbon ribbon;
  ASSERT_TRUE(ribbon.build(points, {}, {0, 0, 1, 0}));
  EXPECT_EQ(ribbon.vertices().size(), 8U);
  for (const RibbonVertex& vertex : ribbon.vertices()) {
    EXPECT_TRUE(is_finite(vertex.position));
  }
  EXPECT_EQ(ribbon.build(std::vector<RibbonPoint>{{}, {{NAN, 0, 0}}}, {}, {0, 0, 1, 0}).index, 1U);
}

}  // namespace
}  // namespace hariko::testing
