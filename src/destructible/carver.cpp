#include "destructible/carver.h"

#include "core/cache.h"

namespace hariko::cells {
namespace {

/// A cutter whose box touches more leaves than this is clipped on its way down the tree, so that a
/// long slice costs only the cells that it passes through.
constexpr std::size_t few_leaves = 24;

}  // namespace

Carver::Carver(CellTree& tree, const Allocator* allocator)
    : tree_(tree),
      seams_(allocator),
      overlay_(allocator),
      halver_(allocator),
      clipped_(allocator),
      boxed_(allocator),
      operands_(allocator),
      result_(allocator),
      whole_(allocator) {}

/// The cutter, clipped to this cell, is the top of `clipped_` from `begin`.
template <class Visit>
Status Carver::descend(std::uint32_t id, std::size_t begin, Visit& visit) {
  const std::size_t end = clipped_.size();
  if (begin == end) {
    return {};
  }
  const Cell& cell = tree_[id];
  if (cell.children == 0) {
    return visit(id, Region(clipped_.span().subspan(begin)));
  }
  for (const bool low : {true, false}) {
    HARIKO_GROW(clipped_.reserve_more(2 * (end - begin)) &&
                clip_rings(clipped_.span().subspan(begin), {cell.axis, cell.seam, low}, clipped_));
    HARIKO_TRY(descend(cell.children + (low ? 0 : 1), end, visit));
    clipped_.truncate(end);
  }
  return {};
}

template <class Visit>
Status Carver::for_each_clipped(Region cutter, Visit visit) {
  HARIKO_GROW(clipped_.assign(cutter));
  return descend(CellTree::root, 0, visit);
}

/// Leaves the result in `boxed_`.
Status Carver::clip_to(Region rings, const GridBox& box) {
  for (int axis = 0; axis < 2; ++axis) {
    operands_.clear();
    HARIKO_GROW(clip_rings(rings, {axis, box.min[axis], false}, operands_));
    boxed_.clear();
    HARIKO_GROW(clip_rings(operands_.span(), {axis, box.max[axis], true}, boxed_));
    rings = boxed_.span();
  }
  return {};
}

/// Leaves the result in `result_`.
Status Carver::combine(Region first, Region second, Boolean operation) {
  HARIKO_GROW(operands_.assign(first) && operands_.append(second));
  return overlay_.run(operands_.span(), first.size(), {operation, Winding::positive, Winding::positive},
                      result_);
}

Status Carver::append_difference(Region before, Region after, Buffer<Edge>& out) {
  HARIKO_TRY(combine(before, after, Boolean::subtract));
  HARIKO_GROW(out.append(result_.span()));
  return {};
}

Status Carver::replace(std::uint32_t id, Region region) {
  HARIKO_TRY(tree_.set_region(id, region));
  for (Edge& edge : tree_.labels(id)) {
    edge.flags = edge.is(Edge::portal) ? (edge.flags & ~Edge::portal) | Edge::fresh : edge.flags;
  }
  return seams_.suspect_sides(tree_[id].box);
}

Status Carver::overlay_cell(std::uint32_t id, Region clipped, Boolean operation) {
  const Region before = tree_[id].region();
  if (before.empty() && operation == Boolean::subtract) {
    return {};
  }
  HARIKO_TRY(combine(before, clipped, operation));
  const bool untouched = result_.size() <= before.size() && twice_area(result_.span()) == twice_area(before);
  return untouched ? Status{} : replace(id, result_.span());
}

Status Carver::splice_cell(std::uint32_t id, Splicer& splicer, Region cutter) {
  const Cell& cell = tree_[id];
  switch (cell.count == 0 ? Splicer::Outcome::unchanged
                          : splicer.subtract(cell.region(), cell.box, result_)) {
    case Splicer::Outcome::unchanged:
      return {};
    case Splicer::Outcome::changed:
      return tree_.set_region(id, result_.span());
    case Splicer::Outcome::out_of_memory:
      return out_of_memory();
    case Splicer::Outcome::declined:
      break;
  }
  HARIKO_TRY(clip_to(cutter, cell.box));
  HARIKO_TRY(overlay_cell(id, boxed_.span(), Boolean::subtract));
  // A neighbour may have been spliced even if this cell came out untouched.
  return cell.record == none ? seams_.suspect_sides(cell.box) : Status{};
}

Status Carver::subtract(Region cutter, const GridBox& box) {
  std::uint32_t leaves[few_leaves + 1];
  std::size_t count = 0;
  const bool few = tree_.for_each_leaf(box, [&](std::uint32_t id) {
    leaves[count++] = id;
    prefetch(tree_[id].region());
    return count <= few_leaves;
  });
  // On the stack, as its tables are larger than all the rest of a small destructible.
  Splicer splicer;
  if (cutter.empty() || !splicer.set_cutter(cutter, box)) {
    return for_each_clipped(cutter, [&](std::uint32_t id, Region clipped) {
      return overlay_cell(id, clipped, Boolean::subtract);
    });
  }
  if (!few) {
    return for_each_clipped(cutter,
                            [&](std::uint32_t id, Region) { return splice_cell(id, splicer, cutter); });
  }
  for (const std::uint32_t id : std::span(leaves, count)) {
    HARIKO_TRY(splice_cell(id, splicer, cutter));
  }
  return {};
}

Status Carver::add(Region cutter) {
  return for_each_clipped(
      cutter, [&](std::uint32_t id, Region clipped) { return overlay_cell(id, clipped, Boolean::unite); });
}

Result<bool> Carver::overlaps(Region cutter) {
  constexpr Status found = {Error::cancelled};
  const Status status = for_each_clipped(cutter, [&](std::uint32_t id, Region clipped) {
    HARIKO_TRY(combine(tree_[id].region(), clipped, Boolean::intersect));
    return result_.empty() ? Status{} : found;
  });
  if (!status && status.error != found.error) {
    return status;
  }
  return !status;
}

}  // namespace hariko::cells
