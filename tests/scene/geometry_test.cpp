#include <gtest/gtest.h>

#include "core/runtime.h"
#include "scene/primitives.h"

namespace hariko::scene {
namespace {

/// By the divergence theorem: positive when the triangles face outwards.
double volume_of(const Geometry& geometry) {
  double volume = 0;
  for (std::size_t i = 0; i < geometry.indices.size(); i += 3) {
    const auto corner = [&](std::size_t k) { return geometry.vertices[geometry.indices[i + k]]; };
    const Vec3 facing =
        cross(corner(1).position - corner(0).position, corner(2).position - corner(0).position);
    EXPECT_GE(dot(facing, corner(0).normal), -1e-7F);
    volume += dot(corner(0).position, facing) / 6;
  }
  return volume;
}

TEST(Primitives, AreClosedAndHaveTheirTextbookVolumes) {
  Geometry mirrored;
  mirrored.append(box({1, 2, 3}), placement({}, {10, 20, 30}, {-2, 1, 1}));
  const std::pair<Geometry, double> solids[] = {
      {box({1, 2, 3}, 2), 6},
      {box({2, 2, 2}, 1, 0.5F, 8), 1 + 6 * 0.5 + 3 * pi * 0.25 + 4 * pi / 3 * 0.125},
      {sphere(2), 4 * pi / 3 * 8},
      {cylinder(1, 1, 3), 3 * pi},
      {cylinder(1, 0, 3), pi},
      {torus(2, 0.5F), 2 * pi * pi * 2 * 0.25},
      {mirrored, 12},
  };
  for (const auto& [solid, volume] : solids) {
    EXPECT_NEAR(volume_of(solid), volume, 0.02 * volume);
    EXPECT_TRUE(weld(solid).is_closed) << volume;
  }
  EXPECT_FALSE(weld(plane({1, 1}, 4)).is_closed);
}

TEST(Welding, GivesACubesCornersTheirDiagonals) {
  const Geometry cube = box({2, 2, 2});
  const Welding welding = weld(cube);
  for (std::size_t i = 0; i < cube.vertices.size(); ++i) {
    EXPECT_LT(length(welding.smooth_normals[i] - cube.vertices[i].position / std::sqrt(3.0F)), 1e-6F);
  }
}

}  // namespace
}  // namespace hariko::scene
