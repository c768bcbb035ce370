#include "core/random.h"
#include "hariko/impostor.h"
#include "support/test_models.h"

namespace hariko::testing {
namespace {

constexpr ViewGrid grids[] = {{ViewLayout::octahedral, 16, 16},
                              {ViewLayout::octahedral, 9, 9},
                              {ViewLayout::hemi, 8, 8},
                              {ViewLayout::latlong, 12, 7}};

float angle_between(Vec3 a, Vec3 b) {
  return std::atan2(length(cross(a, b)), dot(a, b));
}

TEST(Views, HaveRightHandedUnitAxesWithUpNeverDown) {
  for (const ViewGrid& grid : grids) {
    for (int view = 0; view < grid.count(); ++view) {
      const ViewAxes axes = view_axes(grid, view);
      EXPECT_THAT(cross(axes.right, axes.up), is_near(axes.to_eye));
      EXPECT_NEAR(length(axes.to_eye), 1, 1e-6);
      EXPECT_GE(axes.up.y, -1e-6);
      EXPECT_GE(axes.to_eye.y, grid.layout == ViewLayout::hemi ? -1e-6 : -1);
    }
  }
}

TEST(Views, OfLatitudeAndLongitudeRunFromStraightAboveToStraightBelow) {
  const ViewGrid grid = {ViewLayout::latlong, 4, 5};
  EXPECT_THAT(view_axes(grid, 0).to_eye, is_near({0, 1, 0}));
  EXPECT_THAT(view_axes(grid, 8).to_eye, is_near({0, 0, 1}));
  EXPECT_THAT(view_axes(grid, 9).to_eye, is_near({1, 0, 0}));
  EXPECT_THAT(view_axes(grid, 19).to_eye, is_near({0, -1, 0}));
}

TEST(NearestView, IsWithinTwoDegreesOfTheBestOfAllViews) {
  Random random(1);
  for (const ViewGrid& grid : grids) {
    std::vector<Vec3> directions = {{0, 1, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}, {1e-9F, 1, 0}};
    const double lowest = grid.layout == ViewLayout::hemi ? 0 : -1;
    while (directions.size() < 300) {
      directions.push_back({static_cast<float>(random.uniform(-1, 1)),
                            static_cast<float>(random.uniform(lowest, 1)),
                            static_cast<float>(random.uniform(-1, 1))});
    }
    for (const Vec3 direction : directions) {
      float best = 4;
      for (int view = 0; view < grid.count(); ++view) {
        best = std::min(best, angle_between(view_axes(grid, view).to_eye, direction));
      }
      const Vec3 chosen = view_axes(grid, nearest_view(grid, direction).view).to_eye;
      EXPECT_LE(angle_between(chosen, direction), best + pi / 90) << ::testing::PrintToString(direction);
    }
  }
}

TEST(NearestView, RollsTheSpriteAgainstTheCamera) {
  const ViewGrid grid = {ViewLayout::latlong, 4, 3};
  EXPECT_NEAR(nearest_view(grid, {0, 0, 5}).roll, 0, 1e-6);
  // With the camera's top towards +x, the model's top points to the left of the screen.
  EXPECT_NEAR(nearest_view(grid, {0, 0, 5}, {1, 0, 0}).roll, pi / 2, 1e-6);
  EXPECT_NEAR(nearest_view(grid, {0, 3, 0}, {0, 0, -1}).roll, 0, 1e-6);
}

TEST(NearestView, IsTheFirstForADirectionThatMeansNothing) {
  EXPECT_EQ(nearest_view(grids[0], {}).view, 0);
  EXPECT_EQ(nearest_view(grids[0], {NAN, 1, 0}).view, 0);
}

TEST(SwitchDistance, IsWhereATexelCoversAPixel) {
  const ImpostorPlan plan = {.tile = 100, .extent = 2};
  // At 90 degrees the screen is twice the distance tall: 4 of 40 units is 100 of 1000 pixels.
  EXPECT_FLOAT_EQ(switch_distance(plan, pi / 2, 1000), 20);
  EXPECT_FLOAT_EQ(switch_distance(plan, pi / 2, 1000, 3), 60);
}

}  // namespace
}  // namespace hariko::testing
