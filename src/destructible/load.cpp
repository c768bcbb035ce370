// Reads a save, and makes its meshes and islands again. Anyone can give forged bytes the right checksum,
// so all that an edit relies on is checked here.
#include "destructible/save_format.h"
#include "destructible/state.h"

namespace hariko {

using namespace cells;

namespace {

using State = Destructible::State;

constexpr std::size_t edge_bytes = 27;
constexpr Status malformed = invalid_input("the save is damaged: a count or a coordinate is out of range");
constexpr Status misplaced = invalid_input("the save is damaged: its pages do not hold each cell once");

/// The grid's arithmetic overflows for larger numbers.
bool is_in_range(GridPoint point) {
  constexpr std::int32_t longest = 2 * grid_reach + 4;
  return std::min(point.x, point.y) >= -longest && std::max(point.x, point.y) <= longest;
}

bool follows_its_line(const Edge& edge) {
  const bool slanted = edge.direction.x != 0 && edge.direction.y != 0;
  return dot(edge.direction, edge.to - edge.from) > 0 && edge.passes_through(edge.from) &&
         edge.passes_through(edge.to) && (slanted || edge.offset == 0);
}

/// Seams keep the vertex at which a ring starts, so it must be a corner.
bool starts_within_side(const Edge& last, const Edge& first, const Cell& cell) {
  return last.lies_along(cell.box) && turn(last.from, first.from, first.to) == 0;
}

Status link_edges(std::span<Edge> edges, const Cell& cell) {
  for (std::size_t first = 0, i = 0; i < edges.size(); ++i) {
    Edge& edge = edges[i];
    const Edge& next = edges[edge.is(Edge::closes) ? std::exchange(first, i + 1) : i + 1];
    edge.to = next.from;
    if (!follows_its_line(edge) || (edge.is(Edge::portal) && !edge.lies_along(cell.box)) ||
        (edge.is(Edge::closes) && starts_within_side(edge, next, cell))) {
      return invalid_input("the save is damaged: an edge is off its line or its seam");
    }
  }
  return {};
}

Status read_leaf(Reader& in, State& state, std::uint32_t id) {
  const Cell& cell = state.tree[id];
  Buffer<Edge>& edges = state.workshop->kept;
  HARIKO_GROW(edges.resize(in.count(edge_bytes)));
  bool in_range = in.ok && edges.size() <= state.settings.most_cell_edges();
  for (Edge& edge : edges) {
    std::uint8_t flags = 0;
    in(edge.from, edge.direction, edge.offset, edge.stretch, edge.phase, flags);
    edge.flags = flags;
    edge.piece = none;
    in_range = in_range && is_in_range(edge.from) && cell.box.contains(edge.from) &&
               is_in_range(edge.direction) && std::isfinite(edge.phase) && flags < 2 * Edge::pinch;
  }
  if (!in_range || (!edges.empty() && !edges.back().is(Edge::closes))) {
    return malformed;
  }
  HARIKO_TRY(link_edges(edges.span(), cell));
  const Result<bool> finished = state.workshop->carver.overlay().is_finished(edges.span(), cell.box);
  HARIKO_TRY(finished.status());
  if (!finished.value()) {
    return invalid_input("the save is damaged: its rings cross, or do not bound a solid");
  }
  return state.tree.set_region(id, edges.span());
}

Status read_cell(Reader& in, State& state, std::uint32_t id) {
  std::uint8_t axis = 0;
  in(axis);
  if (axis == leaf_mark) {
    return read_leaf(in, state, id);
  }
  if (!in.ok || axis > leaf_mark || state.tree[id].box.size()[axis] < 2) {
    return malformed;
  }
  HARIKO_TRY(state.tree.halve(id, axis));
  HARIKO_TRY(read_cell(in, state, state.tree[id].children));
  return read_cell(in, state, state.tree[id].children + 1);
}

/// Cells conform if making them do so changes nothing.
Status check_seams(CellTree& tree, const Allocator* allocator) {
  Seams seams(allocator);
  for (std::uint32_t id = 0; id < tree.size(); ++id) {
    HARIKO_TRY(seams.conform(tree, id));
    if (!tree.journal().empty()) {
      return invalid_input("the save is damaged: two cells disagree about the seam between them");
    }
  }
  return {};
}

Status read_pages(Reader& in, State& state, Pages& pages) {
  const CellTree& tree = state.tree;
  Mesher& mesher = state.workshop->mesher;
  const auto write = [&](std::uint32_t id) {
    return &pages == &state.fill        ? mesher.write_fill(id, pages)
           : state.settings.has_strip() ? mesher.write_strip(id, pages)
                                        : Status{};
  };
  Buffer<std::uint32_t>& placed = state.workshop->cells;
  HARIKO_GROW(placed.assign(tree.size(), 0));
  for (std::uint32_t page = 0, count = in.count(sizeof count); page < count; ++page) {
    // Page by page, so that the meshes are still in the cache when they are copied.
    HARIKO_TRY(pages.start(tree.size()));
    for (std::uint32_t slots = in.count(sizeof(GridPoint)); slots > 0; --slots) {
      GridPoint corner;
      in(corner);
      const std::uint32_t id = tree.locate(corner);
      if (tree[id].box.min != corner || tree[id].count == 0 || placed[id]++ != 0) {
        return misplaced;
      }
      HARIKO_TRY(write(id));
      HARIKO_TRY(pages.stage_mesh(id, corner, page, true));
    }
    pages.commit();
  }
  HARIKO_TRY(in.ok ? pages.start(tree.size()) : malformed);
  for (std::uint32_t id = 0; id < tree.size(); ++id) {
    HARIKO_TRY(placed[id] == 0 && tree[id].count > 0 ? write(id) : Status{});
  }
  return pages.staged_vertices().empty() ? Status{} : misplaced;
}

Status read_islands(Reader& in, State& state) {
  Buffer<GridBox> anchors(state.settings.options.allocator);
  HARIKO_GROW(anchors.resize(in.count(sizeof(GridBox))));
  for (GridBox& anchor : anchors) {
    in(anchor);
    const GridBox& whole = state.tree[CellTree::root].box;
    if (!is_in_range(anchor.min) || !is_in_range(anchor.max) || !whole.contains(anchor.min) ||
        !whole.contains(anchor.max) || !anchor.contains(anchor.min)) {
      return malformed;
    }
  }
  state.islands.swap_anchors(anchors, false);
  std::uint32_t next_id = 0;
  in(next_id);
  Buffer<std::uint32_t>& ids = state.workshop->cells;
  HARIKO_GROW(ids.resize(in.count(sizeof next_id)));
  for (std::uint32_t& id : ids) {
    in(id);
  }
  state.islands_fresh = state.settings.options.track_islands || !ids.empty();
  HARIKO_TRY(state.islands_fresh ? state.islands.rebuild() : Status{});
  return ids.size() == state.islands.entries().size() && next_id > 0
             ? state.islands.rename(ids.span(), next_id)
             : invalid_input("the save is damaged: it does not name each island");
}

Status read_body(Reader& in, State& state) {
  HARIKO_TRY(state.open_workshop());
  HARIKO_TRY(read_cell(in, state, CellTree::root));
  state.tree.commit();
  HARIKO_TRY(check_seams(state.tree, state.settings.options.allocator));
  HARIKO_TRY(read_pages(in, state, state.fill));
  HARIKO_TRY(read_pages(in, state, state.strip));
  HARIKO_TRY(read_islands(in, state));
  state.workshop = {};
  return in.ok && in.bytes.empty() ? Status{} : malformed;
}

Result<Settings> read_settings(Reader& in, const Allocator* allocator) {
  Settings settings = {{}, {.bounds = Box{}, .uv = Affine{}, .allocator = allocator}};
  transfer(in, settings);
  HARIKO_TRY(in.ok ? check_options(settings.options) : malformed);
  const Result<Grid> grid = Grid::fit(*settings.options.bounds);
  if (!grid || grid->origin != settings.grid.origin || grid->step != settings.grid.step) {
    return invalid_input("the save is damaged: its grid does not fit its bounds");
  }
  settings.grid = grid.value();
  return settings;
}

}  // namespace

Result<Destructible> Destructible::load(std::span<const std::byte> saved, const Allocator* allocator) {
  std::uint32_t stated_checksum = 0;
  const std::span<const std::byte> body =
      saved.first(saved.size() - std::min(saved.size(), sizeof stated_checksum));
  Reader{saved.subspan(body.size())}(stated_checksum);
  Reader in = {body};
  std::array<char, 4> mark = {};
  std::uint32_t version = 0;
  in(mark, version);
  if (mark != save_signature) {
    return invalid_input("this is not a saved destructible");
  }
  if (stated_checksum != checksum(body)) {
    return invalid_input("the save is truncated or damaged: its checksum does not match");
  }
  if (version != save_version) {
    return invalid_input("the save is from a newer version of hariko");
  }
  const Result<Settings> settings = read_settings(in, allocator);
  HARIKO_TRY(settings.status());
  Result<Destructible> loaded = State::plant(settings.value());
  HARIKO_TRY(loaded.status());
  HARIKO_TRY(read_body(in, State::of(loaded.value())));
  return loaded;
}

}  // namespace hariko
