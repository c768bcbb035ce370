// Descriptions of 2D shapes: what polygons and destructibles are made from, and cut with.
#pragma once

#include <cstdint>
#include <span>

#include "hariko/vector.h"

namespace hariko {

/// A closed path. Its last point joins its first, and need not repeat it.
using Ring = std::span<const Point>;

/// Which points a set of rings covers, by the number of times that they wind around each.
enum class FillRule : std::uint8_t { even_odd, non_zero };

/// The most points that one shape may have, once its curves are polygons.
inline constexpr std::size_t max_shape_points = std::size_t{1} << 23;

/// Made by the functions below. It borrows its points, and is meant to be passed straight to a call.
/// Rings may have either orientation, repeat points, and cross themselves and each other.
struct Shape {
  enum class Kind : std::uint8_t { rings, ring, box, capsule, path };

  Kind kind = Kind::rings;
  FillRule fill = FillRule::non_zero;
  std::span<const Ring> rings;
  std::span<const Point> points;
  /// A box's corners, or a capsule's ends.
  Point a;
  Point b;
  double radius = 0;
  /// Round parts are polygons with their corners on the true curve: this many sides to a full turn.
  int sides = 32;
  /// Applied last. It may mirror, shear and scale unevenly.
  Affine transform;

  /// This shape under one more transform: world to local, for example.
  constexpr Shape transformed(const Affine& map) const {
    Shape moved = *this;
    moved.transform = map * transform;
    return moved;
  }
};

constexpr Shape polygon(Ring ring, FillRule fill = FillRule::non_zero) {
  return {.kind = Shape::Kind::ring, .fill = fill, .points = ring};
}

constexpr Shape polygon(std::span<const Ring> rings, FillRule fill = FillRule::even_odd) {
  return {.kind = Shape::Kind::rings, .fill = fill, .rings = rings};
}

constexpr Shape rectangle(Point corner, Point opposite) {
  return {.kind = Shape::Kind::box, .a = corner, .b = opposite};
}

/// Everything within `radius` of the segment from `a` to `b`. `sides` is from 3 to 65,536.
constexpr Shape capsule(Point a, Point b, double radius, int sides = 32) {
  return {.kind = Shape::Kind::capsule, .a = a, .b = b, .radius = radius, .sides = sides};
}

/// A regular polygon with a corner at `centre + (radius, 0)`.
constexpr Shape circle(Point centre, double radius, int sides = 32) {
  return capsule(centre, centre, radius, sides);
}

/// An open path with round joins and ends. `width` is the full width.
constexpr Shape thick_path(std::span<const Point> path, double width, int sides = 32) {
  return {.kind = Shape::Kind::path, .points = path, .radius = width / 2, .sides = sides};
}

/// One connected piece of a region: a valid polygon in the sense of OGC Simple Features and GEOS.
/// Pieces that touch only at points are separate islands.
struct Island {
  double area = 0;
  /// The outer ring, counter-clockwise, then the holes, clockwise. No ring repeats a point.
  std::span<const Ring> rings;
};

}  // namespace hariko
