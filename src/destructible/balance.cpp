// Keeps the cells at the size at which an edit is cheapest.
#include "destructible/carver.h"

namespace hariko::cells {
namespace {

/// Counted in edges that are not portals.
constexpr std::uint32_t busy_from = 25;
/// Counted in edges that are not along a cell's sides, and in all edges.
constexpr std::uint32_t plain_up_to = 2;
constexpr std::uint32_t joinable_up_to = 16;
/// Vertices that are only there for smaller neighbours' sake.
constexpr std::uint32_t most_straight_vertices = 48;
constexpr std::size_t most_edges_to_copy = 512;

template <class Test>
std::uint32_t count_edges(const Cell& cell, Test test) {
  return static_cast<std::uint32_t>(std::count_if(cell.edges, cell.edges + cell.count, test));
}

std::uint32_t count_inner_edges(const Cell& cell) {
  return count_edges(cell, [&](const Edge& edge) { return !edge.lies_along(cell.box); });
}

std::uint32_t count_straight_vertices(const Cell& cell) {
  return count_edges(cell, [&](const Edge& edge) {
    return !edge.is(Edge::closes) && edge.lies_along(cell.box) && edge.continues_as((&edge)[1]);
  });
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
  const bool must = cell.count > most_edges || (cell.count > most_straight_vertices &&
                                                count_straight_vertices(cell) > most_straight_vertices);
  if (!must && count_edges(cell, [](const Edge& edge) { return !edge.is(Edge::portal); }) < busy_from) {
    return -1;
  }
  return halves_cleanly(cell, longer)          ? longer
         : halves_cleanly(cell, 1 - longer)    ? 1 - longer
         : must && cell.box.size()[longer] > 1 ? longer
                                               : -1;
}

/// Whether a region is finished as it stands, in one half of its cell. A ring must start at a corner.
bool fits_in(Region region, const HalfPlane& half) {
  const auto is_on_line = [&](GridPoint point) { return point[half.axis] == half.at; };
  for (std::uint32_t i = 0; i < region.size(); ++i) {
    const Edge& edge = region[i];
    if (!half.holds(edge.from) || (edge.is(Edge::closes) && is_on_line(edge.from) && is_on_line(edge.to) &&
                                   is_on_line(region[next_in_ring(region, i)].to))) {
      return false;
    }
  }
  return true;
}

}  // namespace

Status Carver::join_plain_cells(std::uint32_t id) {
  while (tree_[id].is_leaf() && tree_[id].count <= joinable_up_to && id != CellTree::root) {
    const std::uint32_t parent = tree_[id].parent;
    const Cell& low = tree_[tree_[parent].children];
    const Cell& high = tree_[tree_[parent].children + 1];
    if (!low.is_leaf() || !high.is_leaf() || low.count + high.count > joinable_up_to ||
        count_inner_edges(low) + count_inner_edges(high) > plain_up_to) {
      break;
    }
    HARIKO_TRY(combine(low.region(), high.region(), Boolean::unite));
    HARIKO_TRY(tree_.join(parent));
    HARIKO_TRY(replace(parent, result_.span()));
    id = parent;
  }
  return {};
}

/// Gives the cell across a side of `id` the vertex at which a new seam, across `axis`, meets that side.
Status Carver::add_vertex_beyond(std::uint32_t id, int axis, GridPoint point) {
  const int along = 1 - axis;
  const std::uint32_t beyond = tree_.locate_beyond(id, along, point);
  const Region region = tree_[beyond].region();
  // A cell that is still to be halved would be copied whole for each of its small neighbours.
  if (region.size() > most_edges_to_copy) {
    return seams_.suspect_around(point, along);
  }
  const auto passing = std::find_if(region.begin(), region.end(), [&](const Edge& edge) {
    return edge.from[along] == point[along] && edge.to[along] == point[along] &&
           std::int64_t{edge.from[axis] - point[axis]} * (edge.to[axis] - point[axis]) < 0;
  });
  if (passing == region.end()) {
    return {};
  }
  const auto index = static_cast<std::size_t>(passing - region.begin());
  HARIKO_GROW(result_.assign(region.first(index + 1)) && result_.append(region.subspan(index)));
  result_[index] = passing->part(passing->from, point);
  result_[index + 1] = passing->part(point, passing->to);
  result_[index + 1].flags = passing->flags;
  return tree_.set_region(beyond, result_.span());
}

Status Carver::halve(std::uint32_t id, int axis) {
  const Cell whole = tree_[id];
  const std::int32_t middle = whole.middle(axis);
  HARIKO_GROW(whole_.assign(whole.region()));
  const Result<bool> clean = halver_.cross(whole_.span(), whole.box, axis, middle);
  HARIKO_TRY(clean.status());
  HARIKO_TRY(tree_.halve(id, axis));
  for (const bool low : {true, false}) {
    const std::uint32_t half = tree_[id].children + (low ? 0 : 1);
    if (clean.value()) {
      HARIKO_TRY(halver_.write_half(low, result_));
      HARIKO_TRY(tree_.set_region(half, result_.span()));
    } else if (fits_in(whole_.span(), {axis, middle, low})) {
      HARIKO_TRY(replace(half, whole_.span()));
    } else {
      boxed_.clear();
      HARIKO_GROW(clip_rings(whole_.span(), {axis, middle, low}, boxed_));
      HARIKO_TRY(overlay_.run(boxed_.span(), Winding::positive, result_));
      HARIKO_TRY(replace(half, result_.span()));
    }
  }
  for (GridPoint end : {whole.box.min, whole.box.max}) {
    end[axis] = middle;
    if (clean.value() && std::abs(end[1 - axis]) < grid_reach && halver_.adds_vertex_at(end)) {
      HARIKO_TRY(add_vertex_beyond(id, axis, end));
    }
  }
  return {};
}

Status Carver::halve_busy_cell(std::uint32_t id, std::uint32_t most_edges) {
  const int axis = axis_to_halve(tree_[id], most_edges);
  if (axis < 0) {
    return {};
  }
  HARIKO_TRY(halve(id, axis));
  HARIKO_TRY(halve_busy_cell(tree_[id].children, most_edges));
  return halve_busy_cell(tree_[id].children + 1, most_edges);
}

Status Carver::balance(std::uint32_t most_edges) {
  for (std::size_t i = 0, carved = tree_.journal().size(); i < carved; ++i) {
    HARIKO_TRY(join_plain_cells(tree_.journal()[i].id));
  }
  // Halving and settling add vertices to neighbours, which may take them past the limit in turn.
  const auto is_too_large = [&](const CellTree::Record& record) {
    return tree_[record.id].count > most_edges;
  };
  do {
    HARIKO_TRY(seams_.settle(tree_));
    for (std::size_t i = 0; i < tree_.journal().size(); ++i) {
      HARIKO_TRY(halve_busy_cell(tree_.journal()[i].id, most_edges));
    }
  } while (!seams_.settled() || std::any_of(tree_.journal().begin(), tree_.journal().end(), is_too_large));
  return {};
}

}  // namespace hariko::cells
