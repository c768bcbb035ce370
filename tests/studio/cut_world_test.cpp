// The cut screen's tools, without the window.
#include "studio/cut_world.h"

#include <gtest/gtest.h>

#include <numbers>

#include "cli/demo/space_art.h"
#include "core/random.h"

namespace hariko::studio {
namespace {

TEST(CutWorld, EachToolChangesTheAreaThatItShould) {
  // A 32-sided disc of radius 10.
  const double disc = 16 * 100 * std::sin(std::numbers::pi / 16);
  CutWorld world({200, 100});
  world.reset(io::Image(200, 100, Color{}).view());
  const double whole = world.area();
  EXPECT_FALSE(world.carve({300, 50}, {300, 50}, 10));
  EXPECT_TRUE(world.carve({50, 50}, {50, 50}, 10));
  EXPECT_NEAR(world.area(), whole - disc, 0.1);
  EXPECT_TRUE(world.fill({50, 50}, {50, 55}, 20));
  EXPECT_NEAR(world.area(), whole, 0.1);
  EXPECT_TRUE(world.shatter({100, 50}, {.pieces = 6, .radius = 45}));
  EXPECT_GE(world.loose_count(), 5U);
  EXPECT_NEAR(world.area(), whole, 10);
}

// Box2D aborts on a collider that it does not like, and would take unsaved work with it.
TEST(CutWorld, SurvivesRandomEditsAndRestoresThem) {
  const io::Image star = demo::star_sprite(128);
  CutWorld world({star.width, star.height});
  Random random(1);
  const auto somewhere = [&] { return Point{random.uniform(-20, 148), random.uniform(-40, 128)}; };
  for (int round = 0; round < 12; ++round) {
    world.reset(star.view());
    for (int edit = 0; edit < 25; ++edit) {
      const Point at = somewhere();
      world.slice(at, somewhere());
      world.carve(at, at + Point{random.uniform(-9, 9), 3}, random.uniform(0.5, 6));
      world.fill(at, at + Point{4, 1}, random.uniform(0.5, 4));
      world.shatter(somewhere(), {.pieces = 5, .radius = 20, .seed = random.next()});
      world.advance(0.05F);
    }
    const double area = world.area();
    const std::vector<PieceState> before = world.state();
    world.restore(before);
    EXPECT_GT(before.size(), 10U);
    EXPECT_NEAR(world.area(), area, 1e-3 * area);
  }
}

}  // namespace
}  // namespace hariko::studio
