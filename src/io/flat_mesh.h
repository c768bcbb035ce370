// A 2D mesh in one piece, as it is exported or drawn.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "hariko/image.h"
#include "hariko/paged_mesh.h"

namespace hariko::io {

/// Counter-clockwise triangles, with the UV origin at the bottom left.
struct FlatMesh {
  /// Vertex positions are relative to this.
  Point origin;
  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> indices;
  /// Empty for an untextured mesh. Borrowed.
  ImageView texture;
  /// Whether the texture repeats along U. It is clamped otherwise, and always along V.
  bool repeat_u = false;

  void append(const MeshPage& page);
  void append(std::span<const MeshPage> pages);
  /// The mesh must be in the default winding and V direction.
  void append(const Mesh& mesh);
  std::size_t triangle_count() const { return indices.size() / 3; }
  /// Relative to `origin`; all zero when there are no vertices.
  Box2<float> bounds() const;
};

}  // namespace hariko::io
