#include "scene/geometry.h"

#include <algorithm>
#include <cmath>

#include "material/linear_color.h"

namespace hariko::scene {
namespace {

/// Positions nearer than this share of the mesh's radius are one.
constexpr float weld_grid = 1.0F / (1 << 15);

/// For each vertex, the number of the first vertex at its position.
std::vector<std::uint32_t> first_at_position(const Geometry& geometry) {
  const Bounds bounds = geometry.bounds();
  const float step = std::max(bounds.radius() * weld_grid, std::numeric_limits<float>::min());
  std::vector<std::pair<std::array<long, 3>, std::uint32_t>> cells;
  for (const SurfaceVertex& vertex : geometry.vertices) {
    const Vec3 cell = (vertex.position - bounds.center()) / step;
    const auto number = static_cast<std::uint32_t>(cells.size());
    cells.push_back({{std::lround(cell.x), std::lround(cell.y), std::lround(cell.z)}, number});
  }
  std::ranges::sort(cells);
  std::vector<std::uint32_t> first(cells.size());
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const bool repeats = i > 0 && cells[i].first == cells[i - 1].first;
    first[cells[i].second] = repeats ? first[cells[i - 1].second] : cells[i].second;
  }
  return first;
}

bool edges_pair_up(const std::vector<std::uint32_t>& indices, const std::vector<std::uint32_t>& first) {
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
  const std::vector<std::uint32_t> first = first_at_position(geometry);
  std::vector<Vec3> sums(first.size());
  for (std::size_t i = 0; i < first.size(); ++i) {
    sums[first[i]] = sums[first[i]] + geometry.vertices[i].normal;
  }
  Welding welding{{}, edges_pair_up(geometry.indices, first)};
  for (const std::uint32_t owner : first) {
    welding.smooth_normals.push_back(unit(sums[owner]));
  }
  return welding;
}

}  // namespace hariko::scene
