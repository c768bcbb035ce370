#include "destructible/seams.h"

#include "core/sort.h"

namespace hariko::cells {

Seams::Seams(const Allocator* allocator)
    : suspects_(allocator),
      bordering_(allocator),
      corners_(allocator),
      solid_(allocator),
      rewritten_(allocator) {}

bool Seams::Seam::borders(const GridBox& box) const {
  const int along = 1 - axis;
  return (holds(box.min) || holds(box.max)) && box.min[along] < stretch.max[along] &&
         stretch.min[along] < box.max[along];
}

Seams::Seam Seams::side_of(const GridBox& box, int axis, std::int32_t at) {
  Seam side = {box, axis};
  side.stretch.min[axis] = side.stretch.max[axis] = at;
  return side;
}

Status Seams::suspect_sides(const GridBox& box) {
  suspected_ = true;
  for (int axis = 0; axis < 2; ++axis) {
    HARIKO_GROW(suspects_.push(side_of(box, axis, box.min[axis])) &&
                suspects_.push(side_of(box, axis, box.max[axis])));
  }
  return {};
}

Status Seams::suspect_around(GridPoint point, int axis) {
  suspected_ = true;
  HARIKO_GROW(suspects_.push(side_of({point - GridPoint{1, 1}, point + GridPoint{1, 1}}, axis, point[axis])));
  return {};
}

Status Seams::survey(Region region, const Seam& side) {
  const int along = 1 - side.axis;
  HARIKO_GROW(corners_.reserve_more(region.size()) && solid_.reserve_more(region.size()));
  const auto coordinate = side.axis == 0 ? &GridPoint::x : &GridPoint::y;
  const std::int32_t at = side.at();
  for (std::uint32_t i = 0; i < region.size(); ++i) {
    const Edge& edge = region[i];
    if (edge.from.*coordinate != at) {
      continue;
    }
    if (side.holds(edge.to)) {
      solid_.push_reserved({edge.box().min[along], edge.box().max[along]});
    }
    // A vertex in the middle of a straight run is only there for a neighbour's sake.
    if (!side.holds(edge.to) || !side.holds(region[previous_in_ring(region, i)].from)) {
      corners_.push_reserved(edge.from[along]);
    }
  }
  return {};
}

Status Seams::survey_beyond(const CellTree& tree, std::uint32_t id, const Seam& side) {
  corners_.clear();
  solid_.clear();
  const int along = 1 - side.axis;
  GridPoint point = side.stretch.min;
  while (std::abs(side.at()) < grid_reach && point[along] < side.stretch.max[along]) {
    const Cell& beyond = tree[tree.locate_beyond(id, side.axis, point)];
    HARIKO_TRY(survey(beyond.region(), side));
    point[along] = beyond.box.max[along];
  }
  sort_items(corners_.begin(), corners_.end());
  corners_.truncate(std::unique(corners_.begin(), corners_.end()) - corners_.begin());
  sort_items(solid_.begin(), solid_.end(), [](Interval a, Interval b) { return a.low < b.low; });
  return {};
}

bool Seams::is_solid_beyond(std::int32_t low) const {
  const Interval* after =
      std::partition_point(solid_.begin(), solid_.end(), [&](Interval solid) { return solid.low <= low; });
  return after != solid_.begin() && low < after[-1].high;
}

/// Appends an edge that lies along the side, parted at the neighbours' corners.
void Seams::rewrite(const Edge& edge, const Seam& side, bool continues_side) {
  const int along = 1 - side.axis;
  // Both sides of a seam must find the same crossings, so an edge that rounded onto it takes its line.
  Edge straight = edge;
  if (edge.direction[side.axis] != 0) {
    straight.direction = edge.to - edge.from;
    straight.offset = 0;
  }
  const std::int32_t* const first = std::upper_bound(corners_.begin(), corners_.end(), edge.box().min[along]);
  const std::int32_t* const last = std::lower_bound(corners_.begin(), corners_.end(), edge.box().max[along]);
  GridPoint start = edge.from;
  for (std::ptrdiff_t i = 0; i <= last - first; ++i) {
    GridPoint end = edge.to;
    if (i < last - first) {
      end[along] = edge.from[along] < edge.to[along] ? first[i] : last[-1 - i];
    }
    Edge part = straight.part(std::exchange(start, end), end);
    if (is_solid_beyond(part.box().min[along])) {
      part.flags |= Edge::portal;
    } else if (part.is(Edge::portal)) {
      part.flags = (part.flags & ~Edge::portal) | Edge::fresh;
    }
    if (i == 0 && continues_side && !std::binary_search(corners_.begin(), corners_.end(), edge.from[along])) {
      rewritten_.back().to = end;
      rewritten_.back().flags |= part.flags & Edge::pinch;
    } else {
      rewritten_.push_reserved(part);
    }
  }
  rewritten_.back().flags |= edge.flags & Edge::closes;
}

/// Whether `rewrite` would leave an edge along the side as it is.
bool Seams::agrees(const Edge& edge, const Seam& side, bool continues_side) const {
  const int along = 1 - side.axis;
  const GridBox box = edge.box();
  const std::int32_t* const corner = std::upper_bound(corners_.begin(), corners_.end(), box.min[along]);
  return edge.direction[side.axis] == 0 && (corner == corners_.end() || *corner >= box.max[along]) &&
         edge.is(Edge::portal) == is_solid_beyond(box.min[along]) &&
         (!continues_side || std::binary_search(corners_.begin(), corners_.end(), edge.from[along]));
}

Status Seams::conform(CellTree& tree, std::uint32_t id, const Seam& side) {
  const Region region = tree[id].region();
  const auto lies_along = [coordinate = side.axis == 0 ? &GridPoint::x : &GridPoint::y,
                           at = side.at()](const Edge& edge) {
    return edge.from.*coordinate == at && edge.to.*coordinate == at;
  };
  const auto continues_side = [&](std::size_t i) {
    return i > 0 && lies_along(region[i - 1]) && !region[i - 1].is(Edge::closes);
  };
  std::size_t i = std::find_if(region.begin(), region.end(), lies_along) - region.begin();
  HARIKO_TRY(i < region.size() ? survey_beyond(tree, id, side) : Status{});
  while (i < region.size() && (!lies_along(region[i]) || agrees(region[i], side, continues_side(i)))) {
    ++i;
  }
  if (i == region.size()) {
    return {};
  }
  HARIKO_GROW(rewritten_.assign(region.first(i)));
  for (; i < region.size(); ++i) {
    HARIKO_GROW(rewritten_.reserve_more(corners_.size() + 1));
    if (lies_along(region[i])) {
      rewrite(region[i], side, continues_side(i));
    } else {
      rewritten_.push_reserved(region[i]);
    }
  }
  return tree.set_region(id, rewritten_.span());
}

Status Seams::conform(CellTree& tree, std::uint32_t id) {
  const GridBox box = tree[id].box;
  for (int side = 0; side < 4 && tree[id].count > 0; ++side) {
    HARIKO_TRY(conform(tree, id, side_of(box, side % 2, (side < 2 ? box.min : box.max)[side % 2])));
  }
  return {};
}

Status Seams::settle(CellTree& tree) {
  for (const Seam& seam : suspects_) {
    bordering_.clear();
    HARIKO_GROW(tree.for_each_leaf(
        seam.stretch, [&](std::uint32_t id) { return !seam.borders(tree[id].box) || bordering_.push(id); }));
    for (const std::uint32_t id : bordering_) {
      HARIKO_TRY(conform(tree, id, side_of(tree[id].box, seam.axis, seam.at())));
    }
  }
  suspects_.clear();
  return {};
}

}  // namespace hariko::cells
