#include "frame/fill.h"

#include <algorithm>

#include "core/sort.h"
#include "polygon/grid.h"
#include "polygon/region_mesh.h"

namespace hariko::frame {
namespace {

/// Whether the outline goes round its first point one way, and less than half a turn: then a fan from
/// that point fills it. Returns the sign of the way, or 0.
int fan_direction(std::span<const Vec2> outline) {
  const int way = doubled_area(outline[0], outline[1], outline.back()) > 0 ? 1 : -1;
  for (std::size_t i = 2; i < outline.size(); ++i) {
    if (way * doubled_area(outline[0], outline[i - 1], outline[i]) <= 0 ||
        way * doubled_area(outline[0], outline[1], outline[i]) <= 0) {
      return 0;
    }
  }
  return way;
}

}  // namespace

Status Fill::write_concave(std::span<const Vec2> outline, Color color, Vec2 uv, MeshWriter& writer) {
  Box bounds = {widened(outline[0]), widened(outline[0])};
  for (const Vec2 point : outline) {
    bounds.include(widened(point));
  }
  const Result<exact::Grid> grid = exact::Grid::fit(bounds);
  HARIKO_TRY(grid.status());
  HARIKO_GROW(snapped_.resize(outline.size()) && corners_.resize(outline.size()));
  for (std::uint32_t i = 0; i < outline.size(); ++i) {
    snapped_[i] = grid->snap(widened(outline[i]));
    corners_[i] = {snapped_[i].key(), i};
  }
  sort_items(corners_.begin(), corners_.end());
  ring_.clear();
  HARIKO_GROW(exact::append_ring(snapped_.span(), ring_));
  HARIKO_TRY(overlay_.run(ring_.span(), exact::Winding::non_zero, region_));
  // The outline's own points are given back as they came, so that the fill meets the band exactly.
  const auto vertex_at = [&](std::uint32_t edge) {
    const exact::GridPoint point = region_[edge].from;
    const Corner* found = std::lower_bound(corners_.begin(), corners_.end(), Corner{point.key(), 0});
    const bool given = found != corners_.end() && found->key == point.key();
    return Vertex{given ? outline[found->index] : narrowed(grid->to_user(point)), color, uv};
  };
  return exact::write_region(region_.span(), triangulator_, vertex_at, writer);
}

Status Fill::write(Buffer<Vec2>& outline, Color color, Vec2 uv, MeshWriter& writer) {
  outline.truncate(std::unique(outline.begin(), outline.end()) - outline.begin());
  if (outline.size() < 3) {
    return {};
  }
  const int way = outline.size() <= writer.page_limit() ? fan_direction(outline.span()) : 0;
  if (way == 0) {
    return write_concave(outline.span(), color, uv, writer);
  }
  HARIKO_TRY(writer.reserve(outline.size(), 3 * outline.size()));
  const std::uint32_t first = writer.next_id();
  for (const Vec2 point : outline) {
    writer.add_vertex(point, color, uv);
  }
  for (std::uint32_t id = first + 2; id < writer.next_id(); ++id) {
    writer.add_triangle(first, way > 0 ? id - 1 : id, way > 0 ? id : id - 1);
  }
  return {};
}

}  // namespace hariko::frame
