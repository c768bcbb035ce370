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

Status Seams::survey(Region region, const Seam& side) {
  const int along = 1 - side.axis;
  HARIKO_GROW(corners_.reserve_more(region.size()) && solid_.reserve_more(region.size()));
  for (std::uint32_t i = 0; i < region.size(); ++i) {
    const Edge& edge = region[i];
    if (!side.holds(edge.from)) {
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
  GridPoint square = side.stretch.min;
  square[side.axis] -= side.holds(tree[id].box.min) ? 1 : 0;
  while (std::abs(side.at()) < grid_reach && square[along] < side.stretch.max[along]) {
    id = tree.locate(square, id);
    HARIKO_TRY(survey(tree[id].region(), side));
    square[along] = tree[id].box.max[along];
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

Status Seams::conform(CellTree& tree, std::uint32_t id, const Seam& side) {
  const Region region = tree[id].region();
  const auto lies_along = [&](const Edge& edge) { return side.holds(edge.from) && side.holds(edge.to); };
  if (std::none_of(region.begin(), region.end(), lies_along)) {
    return {};
  }
  HARIKO_TRY(survey_beyond(tree, id, side));
  rewritten_.clear();
  bool continues_side = false;
  for (std::size_t i = 0; i < region.size(); ++i) {
    const Edge& edge = region[i];
    HARIKO_GROW(rewritten_.reserve_more(corners_.size() + 1));
    if (lies_along(edge)) {
      rewrite(edge, side, continues_side);
    } else {
      rewritten_.push_reserved(edge);
    }
    continues_side = lies_along(edge) && !edge.is(Edge::closes);
  }
  const auto same = [](const Edge& a, const Edge& b) {
    return a.to == b.to && a.direction == b.direction && a.flags == b.flags;
  };
  return std::equal(region.begin(), region.end(), rewritten_.begin(), rewritten_.end(), same)
             ? Status{}
             : tree.set_region(id, rewritten_.span());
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
