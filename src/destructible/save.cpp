// The save format, which docs/formats.md describes. Meshes and islands are made again on loading.
#include "destructible/archive.h"
#include "destructible/state.h"

namespace hariko {

using namespace cells;

namespace {

using State = Destructible::State;

constexpr std::array<char, 4> signature = {'H', 'R', 'K', 'D'};
constexpr std::uint32_t format_version = 1;
constexpr std::uint8_t leaf_mark = 2;
constexpr std::size_t edge_bytes = 27;
constexpr Status damaged = invalid_input("the save is damaged");

template <class Archive>
void transfer(Archive& archive, Settings& settings) {
  DestructibleOptions& options = settings.options;
  MeshFormat& format = options.format;
  archive(settings.grid.origin, settings.grid.step, *options.bounds, *options.uv, options.color);
  archive(format.index_width, format.max_page_vertices, format.clockwise, format.flip_v,
          options.page_vertices);
  archive(options.fringe, options.strip.inside, options.strip.outside, options.strip.repeat_length,
          options.strip.cuts_only);
  archive(options.track_islands, options.dust_area);
}

void write_cell(Writer& out, const CellTree& tree, std::uint32_t id) {
  const Cell& cell = tree[id];
  if (cell.children != 0) {
    out(cell.axis);
    write_cell(out, tree, cell.children);
    write_cell(out, tree, cell.children + 1);
    return;
  }
  out(leaf_mark, cell.count);
  for (const Edge& edge : cell.region()) {
    out(edge.from, edge.direction, edge.offset, edge.stretch, edge.phase,
        static_cast<std::uint8_t>(edge.flags));
  }
}

void write_pages(Writer& out, const Pages& pages) {
  std::uint32_t count = pages.size();
  while (count > 0 && pages.slots(count - 1).empty()) {
    --count;
  }
  out(count);
  for (std::uint32_t page = 0; page < count; ++page) {
    out(static_cast<std::uint32_t>(pages.slots(page).size()));
    for (const Pages::Slot& slot : pages.slots(page)) {
      out(slot.corner);
    }
  }
}

/// In the order in which a rebuild numbers the islands: that of their first pieces.
Status write_island_ids(Writer& out, State& state) {
  const Islands& islands = state.islands;
  Buffer<std::uint8_t> written(state.settings.options.allocator);
  HARIKO_GROW(written.assign(islands.entries().size(), 0));
  out(islands.next_id(), static_cast<std::uint32_t>(state.islands_fresh ? written.size() : 0));
  state.tree.for_each_leaf(state.tree[CellTree::root].box, [&](std::uint32_t id) {
    for_each_piece(state.islands_fresh ? state.tree[id].region() : Region(), [&](std::uint32_t piece) {
      const std::uint32_t island = islands.pieces()[piece].island;
      if (std::exchange(written[islands.find(island) - islands.entries().data()], 1) == 0) {
        out(island);
      }
    });
    return true;
  });
  return {};
}

/// The grid's arithmetic overflows for larger numbers.
void read_point(Reader& in, GridPoint& point) {
  constexpr std::int32_t longest = 2 * grid_reach + 4;
  in(point);
  in.ok = in.ok && std::min(point.x, point.y) >= -longest && std::max(point.x, point.y) <= longest;
  point = in.ok ? point : GridPoint{};
}

bool is_sound(const Edge& edge, const Cell& cell) {
  return edge.from != edge.to && cell.box.contains(edge.from) && cell.box.contains(edge.to) &&
         dot(edge.direction, edge.to - edge.from) > 0 && edge.passes_through(edge.from) &&
         edge.passes_through(edge.to) && (!edge.is(Edge::portal) || cell.has_along_side(edge)) &&
         std::isfinite(edge.phase);
}

Status read_leaf(Reader& in, State& state, std::uint32_t id) {
  Buffer<Edge>& edges = state.workshop->kept;
  HARIKO_GROW(edges.assign(in.count(edge_bytes), {}));
  for (Edge& edge : edges) {
    std::uint8_t flags = 0;
    read_point(in, edge.from);
    read_point(in, edge.direction);
    in(edge.offset, edge.stretch, edge.phase, flags);
    edge.flags = flags;
  }
  if (!in.ok || edges.size() > state.settings.most_cell_edges() ||
      (!edges.empty() && !edges.back().is(Edge::closes))) {
    return damaged;
  }
  for (std::uint32_t i = 0; i < edges.size(); ++i) {
    edges[i].to = edges[next_in_ring(edges.span(), i)].from;
    HARIKO_TRY(is_sound(edges[i], state.tree[id]) ? Status{} : damaged);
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
    return damaged;
  }
  HARIKO_TRY(state.tree.halve(id, axis));
  HARIKO_TRY(read_cell(in, state, state.tree[id].children));
  return read_cell(in, state, state.tree[id].children + 1);
}

/// Walking the boundary ends, and stays within the cells, only if portals pair up.
Status check_portals(const CellTree& tree) {
  for (std::uint32_t id = 0; id < tree.size(); ++id) {
    for (std::uint32_t i = 0; i < tree[id].count; ++i) {
      if (tree[id].edges[i].is(Edge::portal)) {
        const Cursor twin = twin_of(tree, {id, i});
        if (twin.edge == tree[twin.cell].count || !edge_at(tree, twin).is(Edge::portal) ||
            twin_of(tree, twin) != Cursor{id, i}) {
          return damaged;
        }
      }
    }
  }
  return {};
}

template <class Write>
Status read_pages(Reader& in, const CellTree& tree, Pages& pages, Buffer<std::uint32_t>& placed,
                  Write write) {
  HARIKO_TRY(pages.start(tree.size()));
  HARIKO_GROW(placed.assign(tree.size(), 0));
  for (std::uint32_t page = 0, count = in.count(sizeof count); page < count; ++page) {
    for (std::uint32_t slots = in.count(sizeof(GridPoint)); slots > 0; --slots) {
      GridPoint corner;
      read_point(in, corner);
      const std::uint32_t id = tree.locate(corner);
      if (tree[id].box.min != corner || tree[id].count == 0 || placed[id]++ != 0) {
        return damaged;
      }
      HARIKO_TRY(write(id));
      HARIKO_TRY(pages.stage_mesh(id, corner, page, true));
    }
  }
  pages.commit();
  return {};
}

Status read_islands(Reader& in, State& state) {
  Buffer<GridBox> anchors(state.settings.options.allocator);
  HARIKO_GROW(anchors.resize(in.count(sizeof(GridBox))));
  for (GridBox& anchor : anchors) {
    read_point(in, anchor.min);
    read_point(in, anchor.max);
    const GridBox& whole = state.tree[CellTree::root].box;
    HARIKO_TRY(whole.contains(anchor.min) && whole.contains(anchor.max) ? Status{} : damaged);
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
             : damaged;
}

Status read_body(Reader& in, State& state) {
  HARIKO_TRY(state.open_workshop());
  HARIKO_TRY(read_cell(in, state, CellTree::root));
  state.tree.commit();
  HARIKO_TRY(check_portals(state.tree));
  Workshop& shop = *state.workshop;
  HARIKO_TRY(read_pages(in, state.tree, state.fill, shop.cells,
                        [&](std::uint32_t id) { return shop.mesher.write_fill(id, state.fill); }));
  HARIKO_TRY(read_pages(in, state.tree, state.strip, shop.cells,
                        [&](std::uint32_t id) { return shop.mesher.write_strip(id, state.strip); }));
  HARIKO_TRY(read_islands(in, state));
  state.workshop = {};
  return in.ok && in.bytes.empty() ? Status{} : damaged;
}

Result<Settings> read_settings(Reader& in, const Allocator* allocator) {
  Settings settings = {{}, {.bounds = Box{}, .uv = Affine{}, .allocator = allocator}};
  transfer(in, settings);
  Grid& grid = settings.grid;
  grid.steps_per_unit = 1 / grid.step;
  constexpr Box reach = {{-grid_reach, -grid_reach}, {grid_reach, grid_reach}};
  const Box& bounds = *settings.options.bounds;
  if (!in.ok || !check_options(settings.options) || !(grid.steps_per_unit > 0) ||
      !reach.contains(grid.locate(bounds.min)) || !reach.contains(grid.locate(bounds.max))) {
    return damaged;
  }
  return settings;
}

}  // namespace

Result<std::span<const std::byte>> Destructible::save() {
  HARIKO_TRY(state_ ? Status{} : never_made);
  state_->saved.clear();
  Writer out = {state_->saved};
  out(signature, format_version);
  transfer(out, state_->settings);
  write_cell(out, state_->tree, CellTree::root);
  write_pages(out, state_->fill);
  write_pages(out, state_->strip);
  out(static_cast<std::uint32_t>(state_->islands.pieces().anchors.size()));
  for (const GridBox& anchor : state_->islands.pieces().anchors) {
    out(anchor);
  }
  HARIKO_TRY(write_island_ids(out, *state_));
  out(checksum(state_->saved.span()));
  HARIKO_GROW(out.ok);
  return std::span<const std::byte>(state_->saved.span());
}

Result<Destructible> Destructible::load(std::span<const std::byte> saved, const Allocator* allocator) {
  std::uint32_t stated_checksum = 0;
  const std::span<const std::byte> body =
      saved.first(saved.size() - std::min(saved.size(), sizeof stated_checksum));
  Reader{saved.subspan(body.size())}(stated_checksum);
  Reader in = {body};
  std::array<char, 4> mark = {};
  std::uint32_t version = 0;
  in(mark, version);
  if (mark != signature) {
    return invalid_input("this is not a saved destructible");
  }
  if (stated_checksum != checksum(body)) {
    return invalid_input("the save is truncated or damaged: its checksum does not match");
  }
  if (version != format_version) {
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
