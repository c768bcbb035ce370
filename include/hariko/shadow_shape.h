// A planar shadow computed on the CPU, for static scenes and for engines with no custom shaders.
#pragma once

#include <cstdint>
#include <span>

#include "hariko/buffer.h"
#include "hariko/polygon.h"
#include "hariko/shadow.h"

namespace hariko {

/// All the casters of one shadow together.
inline constexpr std::size_t max_shadow_triangles = 2'000'000;

/// Borrowed triangles. Their winding does not matter, and they need not be closed.
struct ShadowCaster {
  std::span<const Vec3> positions;
  /// Three a triangle.
  std::span<const std::uint32_t> indices;
  /// To the receiver's space. It is affine: its last row is not read.
  Mat4 transform;
};

/// Triangles that never overlap, so that a translucent colour darkens each point once. They are
/// counter-clockwise seen from the receiver's lit side.
struct ShadowMesh {
  std::span<const Vec3> positions;
  std::span<const std::uint32_t> indices;
  Vec3 normal;
};

/// The exact union of the casters' shadows, within the receiver. What lies under the plane or above a
/// point light casts nothing. Views last until the next call; one that is used again reuses its memory.
class ShadowShape {
 public:
  explicit ShadowShape(const Allocator* allocator = nullptr);

  /// Replaces the shadow. A light on or under the plane gives an empty one. Fails, leaving the last
  /// shadow, for a bad receiver or light, too many triangles, or a caster with an index out of range
  /// or a vertex that is not finite; the status then has that caster's index.
  Status cast(const Receiver& receiver, Vec4 light, std::span<const ShadowCaster> casters);

  /// In world units on the receiver's plane: the origin is its corner, x is along its `u`, and y is a
  /// quarter turn from that.
  const Polygon& polygon() const { return polygon_; }
  /// From those coordinates to the world.
  Vec3 to_world(Point point, float lift = 0) const;

  /// The shadow in the world, `lift` above the plane to keep it from z-fighting.
  Result<ShadowMesh> mesh(float lift);

 private:
  struct Edge {
    Point from;
    Point to;
  };

  void cancel_inner_edges();
  Status link_rings();

  Polygon polygon_;
  Vec3 origin_;
  Vec3 x_axis_ = {1, 0, 0};
  Vec3 y_axis_ = {0, 0, -1};

  Buffer<Edge> edges_;
  /// At the first edge from each point: how many of the edges from it are in rings.
  Buffer<std::uint32_t> taken_;
  Buffer<Point> points_;
  Buffer<Ring> rings_;
  Buffer<Vec3> positions_;
};

}  // namespace hariko
