// Placing things in 3D.
#pragma once

#include <array>
#include <limits>

#include "hariko/vector.h"

namespace hariko::scene {

/// Scales, turns about x, then y, then z by `degrees`, and moves to `position`.
Mat4 placement(Vec3 position, Vec3 degrees = {}, Vec3 scale = {1, 1, 1});

/// Applies `b`, then `a`.
Mat4 product(const Mat4& a, const Mat4& b);
Mat4 inverse(const Mat4& transform);
Vec3 transform_point(const Mat4& transform, Vec3 point);
/// Ignores the translation.
Vec3 transform_direction(const Mat4& transform, Vec3 direction);

/// Keeps normals perpendicular and outward, but not of unit length.
Mat4 normal_transform(const Mat4& transform);
bool is_mirrored(const Mat4& transform);
/// The lengths that the three axes are given.
Vec3 axis_scales(const Mat4& transform);

/// The zero vector stays zero.
Vec3 unit(Vec3 v);

/// An axis-aligned box, empty until it includes something.
struct Bounds {
  static constexpr float far = std::numeric_limits<float>::max();

  Vec3 min = {far, far, far};
  Vec3 max = {-far, -far, -far};

  bool empty() const { return min.x > max.x; }
  Vec3 center() const { return (min + max) * 0.5F; }
  /// Of the sphere round it.
  float radius() const;
  std::array<Vec3, 8> corners() const;
  void include(Vec3 point);
  void include(const Bounds& other, const Mat4& transform);
};

}  // namespace hariko::scene
