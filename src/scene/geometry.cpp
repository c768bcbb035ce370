#include "scene/geometry.h"

#include <algorithm>
#include <cmath>

#include "hariko/weld.h"
#include "io/error.h"
#include "material/linear_color.h"

namespace hariko::scene {
namespace {

bool edges_pair_up(const std::vector<std::uint32_t>& indices, std::span<const std::uint32_t> first) {
  std::vector<std::uint64_t> rising;
  std::vector<std::uint64_t> falling;
  for (std::size_t i = 0; i < indices.size(); ++i) {
    const std::uint64_t from = first[indices[i]];
    const std::uint64_t to = first[indices[i % 3 == 2 ? i - 2 : i + 1]];
    if (from != to) {
      (from < to ? rising : falling).push_back(std::min(from, to) << 32 | std::max(from, to));
    }
  }
  std::ranges::sort(rising);
  std::ranges::sort(falling);
  return rising == falling;
}

}  // namespace

Bounds Geometry::bounds() const {
  Bounds all;
  for (const SurfaceVertex& vertex : vertices) {
    all.include(vertex.position);
  }
  return all;
}

void Geometry::append(const Geometry& other, const Mat4& transform) {
  const auto base = static_cast<std::uint32_t>(vertices.size());
  const Mat4 for_normals = normal_transform(transform);
  for (SurfaceVertex vertex : other.vertices) {
    vertex.position = transform_point(transform, vertex.position);
    vertex.normal = unit(transform_direction(for_normals, vertex.normal));
    vertices.push_back(vertex);
  }
  const std::size_t second = is_mirrored(transform) ? 2 : 1;
  for (std::size_t i = 0; i < other.indices.size(); i += 3) {
    indices.insert(indices.end(), {base + other.indices[i], base + other.indices[i + second],
                                   base + other.indices[i + 3 - second]});
  }
}

Geometry flat_geometry(const io::FlatMesh& mesh) {
  Geometry geometry{{}, mesh.indices};
  for (const Vertex& vertex : mesh.vertices) {
    const Point at = mesh.origin + Point{vertex.position.x, vertex.position.y};
    geometry.vertices.push_back({{static_cast<float>(at.x), static_cast<float>(at.y), 0},
                                 {0, 0, 1},
                                 vertex.uv,
                                 material::linear(vertex.color)});
  }
  return geometry;
}

Welding weld(const Geometry& geometry) {
  std::vector<Vec3> positions(geometry.vertices.size());
  std::vector<Vec3> normals(positions.size());
  std::ranges::transform(geometry.vertices, positions.begin(), &SurfaceVertex::position);
  std::ranges::transform(geometry.vertices, normals.begin(), &SurfaceVertex::normal);
  Welding welding{std::vector<Vec3>(positions.size())};
  Buffer<std::uint32_t> first;
  io::require(smooth_normals(positions, normals, welding.smooth_normals, first), "a mesh of the scene");
  welding.is_closed = edges_pair_up(geometry.indices, first.span());
  return welding;
}

}  // namespace hariko::scene
