#include "destructible/cutter.h"

namespace hariko::cells {

double distance_along(const Edge& edge, GridPoint point) {
  const double along_line = static_cast<double>(dot(point, edge.direction)) / length(edge.direction.real());
  return along_line * edge.stretch / Edge::unstretched + edge.phase;
}

void measure_rings(std::span<Edge> region, double repeat) {
  for_each_ring(region, [&](std::uint32_t begin, std::uint32_t end) {
    const std::span<Edge> ring = region.subspan(begin, end - begin);
    double perimeter = 0;
    for (const Edge& edge : ring) {
      perimeter += length((edge.to - edge.from).real());
    }
    const double whole_repeats = std::max(1.0, std::floor(perimeter / repeat + 0.5));
    const double stretch = std::min(whole_repeats * repeat / perimeter * Edge::unstretched + 0.5, 65535.0);
    double travelled = 0;
    for (Edge& edge : ring) {
      edge.stretch = static_cast<std::uint16_t>(stretch);
      edge.phase = 0;
      edge.phase = static_cast<float>(travelled - distance_along(edge, edge.from));
      travelled = distance_along(edge, edge.to);
    }
  });
}

Cutter::Cutter(const Allocator* allocator) : rings_(allocator), snapped_(allocator), region_(allocator) {}

Status Cutter::read(const Shape& shape) {
  fill_ = shape.fill;
  return rings_.read(shape);
}

bool Cutter::is_within(const Box& bounds) const {
  return rings_.empty() || (bounds.contains(rings_.box().min) && bounds.contains(rings_.box().max));
}

/// Most cutters are one ring that goes once around its own middle. If each edge also spans a wedge
/// that is over two pixels wide at its corners, no edge can reach another's corner, and the ring is
/// already a finished region but for its direction.
bool Cutter::orient_simple_ring() {
  const GridBox box = box_;
  const GridPoint middle = {box.min.x + box.size().x / 2, box.min.y + box.size().y / 2};
  std::int64_t narrowest = INT64_MAX;
  std::int64_t widest = INT64_MIN;
  std::uint32_t half_turns = 0;
  std::uint32_t rings = 0;
  for (const Edge& edge : snapped_) {
    const std::int64_t wedge = turn(middle, edge.from, edge.to);
    narrowest = std::min(narrowest, wedge);
    widest = std::max(widest, wedge);
    half_turns += static_cast<std::uint32_t>((edge.from.y > middle.y) != (edge.to.y > middle.y));
    rings += edge.flags & Edge::closes;
  }
  const std::int64_t least_wedge = 2 * taxicab(box.size());
  if (rings != 1 || half_turns != 2 || (narrowest <= least_wedge && widest >= -least_wedge)) {
    return false;
  }
  if (widest < 0) {
    std::reverse(snapped_.begin(), snapped_.end());
    for (Edge& edge : snapped_) {
      edge = edge.reversed();
    }
    snapped_.back().flags |= Edge::closes;
  }
  return true;
}

Status Cutter::finish(const Grid& grid, const Box& bounds, bool inverted, Overlay& overlay) {
  snapped_.clear();
  region_.clear();
  HARIKO_TRY(rings_.clip(bounds));
  if (inverted) {
    HARIKO_GROW(
        snapped_.append(box_ring({{-grid_reach, -grid_reach}, {grid_reach, grid_reach}}, Edge::fresh)));
  }
  const std::size_t first_count = snapped_.size();
  HARIKO_TRY(rings_.snap(grid, overlay, snapped_, Edge::fresh));
  box_ = inverted || !is_within(bounds) || snapped_.empty()
             ? bounding_box(snapped_.span())
             : GridBox{grid.snap(rings_.box().min), grid.snap(rings_.box().max)};
  if (inverted) {
    return overlay.run(snapped_.span(), first_count,
                       {Boolean::subtract, Winding::non_zero, winding_of(fill_)}, region_);
  }
  if (snapped_.empty() || orient_simple_ring()) {
    region_.swap(snapped_);
    return {};
  }
  return overlay.run(snapped_.span(), winding_of(fill_), region_);
}

}  // namespace hariko::cells
