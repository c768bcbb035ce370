// Keeps the cells at the size at which an edit is cheapest.
#include "destructible/carver.h"

namespace hariko::cells {
namespace {

/// Counted in edges that are not along a cell's sides.
constexpr std::uint32_t busy_from = 25;
constexpr std::uint32_t plain_up_to = 4;
/// Counted in all edges.
constexpr std::uint32_t joinable_up_to = 24;
/// Vertices that are only there for smaller neighbours' sake.
constexpr std::uint32_t most_straight_vertices = 48;

struct Census {
  std::uint32_t inner = 0;
  std::uint32_t straight = 0;
};

Census take_census(const Cell& cell) {
  Census census;
  GridPoint last_direction;
  for (const Edge& edge : cell.region()) {
    const bool along_side = cell.has_along_side(edge);
    census.inner += static_cast<std::uint32_t>(!along_side);
    census.straight += static_cast<std::uint32_t>(along_side && dot(last_direction, edge.direction) > 0);
    last_direction = along_side && !edge.is(Edge::closes) ? edge.direction : GridPoint{};
  }
  return census;
}

/// Halving through a hatch of long lines would only double them, and then double them again.
bool halves_cleanly(const Cell& cell, int axis) {
  const std::int32_t middle = cell.middle(axis);
  std::uint64_t crossed = 0;
  for (const Edge& edge : cell.region()) {
    crossed += static_cast<std::uint64_t>((edge.from[axis] < middle) != (edge.to[axis] < middle));
  }
  return cell.box.size()[axis] > 1 && crossed * crossed <= std::uint64_t{8} * cell.count;
}

/// The axis to halve, or -1.
int axis_to_halve(const Cell& cell, std::uint32_t most_edges) {
  if (cell.count < busy_from) {
    return -1;
  }
  const int longer = cell.box.size().y > cell.box.size().x ? 1 : 0;
  const Census census = take_census(cell);
  const bool must = cell.count > most_edges || census.straight > most_straight_vertices;
  if (!must && census.inner < busy_from) {
    return -1;
  }
  return halves_cleanly(cell, longer)          ? longer
         : halves_cleanly(cell, 1 - longer)    ? 1 - longer
         : must && cell.box.size()[longer] > 1 ? longer
                                               : -1;
}

}  // namespace

Status Carver::join_plain_cells(std::uint32_t id) {
  while (tree_[id].is_leaf() && tree_[id].count <= joinable_up_to && id != CellTree::root) {
    const std::uint32_t parent = tree_[id].parent;
    const Cell& low = tree_[tree_[parent].children];
    const Cell& high = tree_[tree_[parent].children + 1];
    if (!low.is_leaf() || !high.is_leaf() || low.count + high.count > joinable_up_to ||
        take_census(low).inner + take_census(high).inner > plain_up_to) {
      break;
    }
    HARIKO_TRY(combine(low.region(), high.region(), Boolean::unite));
    HARIKO_TRY(tree_.join(parent));
    HARIKO_TRY(replace(parent, result_.span()));
    id = parent;
  }
  return {};
}

/// Takes the other half, and a margin, from `whole_`. The cut's edges are the new portals.
Status Carver::fill_half(std::uint32_t parent, bool low) {
  const Cell& cell = tree_[parent];
  const HalfPlane half = {cell.axis, cell.middle(cell.axis), low};
  const std::uint32_t id = cell.children + (low ? 0 : 1);
  GridBox other = {cell.box.min - GridPoint{2, 2}, cell.box.max + GridPoint{2, 2}};
  (low ? other.min : other.max)[half.axis] = half.at;
  const std::array<Edge, 4> cutter = box_ring(other, Edge::portal);
  splicer_.set_cutter(cutter);
  switch (splicer_.subtract(whole_.span(), cell.box, result_)) {
    case Splicer::Outcome::unchanged:
      return tree_.set_region(id, whole_.span());
    case Splicer::Outcome::changed:
      return tree_.set_region(id, result_.span());
    case Splicer::Outcome::out_of_memory:
      return out_of_memory();
    case Splicer::Outcome::declined:
      break;
  }
  boxed_.clear();
  HARIKO_GROW(clip_rings(whole_.span(), half, boxed_));
  HARIKO_TRY(overlay_.run(boxed_.span(), Winding::positive, result_));
  return replace(id, result_.span());
}

Status Carver::halve_busy_cell(std::uint32_t id, std::uint32_t most_edges) {
  const int axis = axis_to_halve(tree_[id], most_edges);
  if (axis < 0) {
    return {};
  }
  HARIKO_GROW(whole_.assign(tree_[id].region()));
  HARIKO_TRY(tree_.halve(id, axis));
  HARIKO_TRY(seams_.suspect_ends(tree_[id]));
  HARIKO_TRY(fill_half(id, true));
  HARIKO_TRY(fill_half(id, false));
  HARIKO_TRY(halve_busy_cell(tree_[id].children, most_edges));
  return halve_busy_cell(tree_[id].children + 1, most_edges);
}

Status Carver::balance(std::uint32_t most_edges) {
  for (std::size_t i = 0, carved = tree_.journal().size(); i < carved; ++i) {
    HARIKO_TRY(join_plain_cells(tree_.journal()[i].id));
  }
  // Settling adds vertices to neighbours, which may make them busy in turn.
  for (bool again = true; again;) {
    HARIKO_TRY(seams_.settle(tree_));
    for (std::size_t i = 0, changed = tree_.journal().size(); i < changed; ++i) {
      HARIKO_TRY(halve_busy_cell(tree_.journal()[i].id, most_edges));
    }
    again = !seams_.settled();
  }
  return {};
}

}  // namespace hariko::cells
