// The triangles of one object in a scene.
#pragma once

#include <cstdint>
#include <vector>

#include "io/flat_mesh.h"
#include "scene/transform.h"

namespace hariko::scene {

struct SurfaceVertex {
  Vec3 position;
  Vec3 normal;
  /// The origin is bottom left.
  Vec2 uv;
  /// Linear, with straight alpha.
  Vec4 color = {1, 1, 1, 1};
};

/// Counter-clockwise triangles.
struct Geometry {
  std::vector<SurfaceVertex> vertices;
  std::vector<std::uint32_t> indices;

  Bounds bounds() const;
  void append(const Geometry& other, const Mat4& transform = {});
};

/// A 2D mesh in the plane z = 0, facing +z.
Geometry flat_geometry(const io::FlatMesh& mesh);

/// What joining the vertices that share a position shows.
struct Welding {
  /// One for each vertex, and the same for all at one position: the mean of their normals.
  std::vector<Vec3> smooth_normals;
  /// Every edge is met as often in one direction as in the other, so the surface has no gap.
  bool is_closed = false;
};

Welding weld(const Geometry& geometry);

}  // namespace hariko::scene
