#include "frame/fill.h"

#include <algorithm>

#include "core/sort.h"
#include "polygon/grid.h"
#include "polygon/region_mesh.h"

namespace hariko::frame {

Status Fill::write_exactly(Color color, Vec2 uv, MeshWriter& writer) {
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
  HARIKO_TRY(overlay_.run(ring_.span(), exact::Winding::positive, region_));
  // The outline's own points are given back as they came, so that the fill meets the band exactly.
  const auto vertex_at = [&](std::uint32_t edge) {
    const exact::GridPoint point = region_[edge].from;
    const Corner* found = std::lower_bound(corners_.begin(), corners_.end(), Corner{point.key(), 0});
    const bool given = found != corners_.end() && found->key == point.key();
    return Vertex{given ? outline[found->index] : narrowed(grid->to_user(point)), color, uv};
  };
  return exact::write_region(region_.span(), triangulator_, vertex_at, writer);
}

/// A fan from the outline's middle, less any ears that hide edges from it, such as a balloon's tail.
/// Triangles that are all upright and add up to the outline tile it. Returns false if these are not.
bool Fill::plan_fan(Vec2 middle) {
  const auto faces_middle = [&](std::uint32_t from, std::uint32_t to) {
    return doubled_area(middle, outline[from], outline[to]) > 0;
  };
  const auto count = static_cast<std::uint32_t>(outline.size());
  fan_.clear();
  ears_.clear();
  fan_.push_reserved(0);
  int hidden = 0;
  int laps = 0;
  for (std::uint32_t step = 1; step <= count; ++step) {
    const std::uint32_t next = step == count ? 0 : step;
    bool seen = faces_middle(fan_.back(), next);
    while ((hidden > 0 || !seen) && fan_.size() > 1) {
      const std::uint32_t before = fan_[fan_.size() - 2];
      const std::uint32_t tip = fan_.back();
      const bool tip_seen = faces_middle(before, tip);
      if ((seen && tip_seen) || doubled_area(outline[before], outline[tip], outline[next]) <= 0) {
        break;
      }
      ears_.push_reserved({before, tip, next});
      fan_.pop();
      hidden -= tip_seen ? 0 : 1;
      seen = faces_middle(before, next);
    }
    hidden += seen ? 0 : 1;
    laps +=
        outline[step - 1].y < middle.y && outline[next].y >= middle.y && faces_middle(step - 1, next) ? 1 : 0;
    fan_.push_reserved(next);
  }
  return hidden == 0 && laps == 1;
}

Status Fill::write(Color color, Vec2 uv, MeshWriter& writer) {
  outline.truncate(std::unique(outline.begin(), outline.end()) - outline.begin());
  if (outline.back() == outline[0]) {
    outline.pop();
  }
  const std::size_t count = outline.size();
  if (count < 3) {
    return {};
  }
  double area = 0;
  Point sum = widened(outline[0]);
  for (std::size_t i = 1; i < count; ++i) {
    area += doubled_area(outline[0], outline[i - 1], outline[i]);
    sum = sum + widened(outline[i]);
  }
  if (area < 0) {
    std::reverse(outline.begin(), outline.end());
  }
  const Vec2 middle = narrowed(sum / static_cast<double>(count));
  HARIKO_GROW(fan_.reserve(count + 1) && ears_.reserve(count));
  if (count >= writer.page_limit() || !plan_fan(middle)) {
    return write_exactly(color, uv, writer);
  }
  HARIKO_TRY(writer.reserve(count + 1, 3 * count));
  const std::uint32_t first = writer.next_id();
  for (const Vec2 point : outline) {
    writer.add_vertex(point, color, uv);
  }
  const std::uint32_t hub = writer.add_vertex(middle, color, uv);
  for (std::size_t i = 1; i < fan_.size(); ++i) {
    writer.add_triangle(hub, first + fan_[i - 1], first + fan_[i]);
  }
  for (const auto& [before, tip, next] : ears_) {
    writer.add_triangle(first + before, first + tip, first + next);
  }
  return {};
}

}  // namespace hariko::frame
