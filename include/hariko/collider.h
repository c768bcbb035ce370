// What a physics engine needs of a destructible, reported as additions and removals.
#pragma once

#include <cstdint>
#include <span>

#include "hariko/vector.h"

namespace hariko {

enum class ColliderKind : std::uint8_t {
  /// One-sided polylines with ghost vertices, for terrain: Box2D's chain shapes.
  chains,
  /// Whole closed rings, holes included: Unity's PolygonCollider2D paths.
  outlines,
  /// Convex polygons of 3 to 8 vertices, for moving bodies.
  convex,
};

struct ColliderOptions {
  ColliderKind kind = ColliderKind::chains;
  double units_per_meter = 1;
  /// How far, in metres, colliders may stray in order to have fewer vertices. Meeting an engine's
  /// least sizes can add 0.02 m to that, and chains leave out specks under 0.04 m.
  double tolerance = 0.01;

  friend bool operator==(const ColliderOptions&, const ColliderOptions&) = default;
};

struct Collider {
  /// Never 0, and never used again by the same destructible.
  std::uint32_t id = 0;
  /// In metres from the destructible's origin, with the solid on the left. Neighbours are at least
  /// 0.01 m apart, or 0.02 m in a convex part. A closed collider does not repeat its first point.
  std::span<const Vec2> points;
  bool closed = true;
  /// For an open chain, the vertices before its first and after its last, on the adjoining chains.
  Vec2 before;
  Vec2 after;
};

/// Apply in the order of the fields. Colliders that are not named are unchanged.
struct ColliderChanges {
  /// Remove every earlier collider. Set on the first report, and when the options change.
  bool replaces_all = false;
  std::span<const std::uint32_t> removed;
  std::span<const Collider> added;
};

}  // namespace hariko
