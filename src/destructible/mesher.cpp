#include "destructible/mesher.h"

#include "destructible/cutter.h"
#include "polygon/fringe.h"

namespace hariko::cells {

Mesher::Mesher(const CellTree& tree, const Settings& settings, const Allocator* allocator)
    : tree_(tree), settings_(settings), triangulator_(allocator), cells_(allocator) {
  uv_ = *settings.options.uv * Affine{.offset = settings.grid.origin};
  if (settings.options.format.flip_v) {
    uv_ = Affine{{1, 0}, {0, -1}, {0, 1}} * uv_;
  }
}

inline Vertex Mesher::vertex_at(Vec2 position) const {
  const Point uv = uv_({position.x, position.y});
  return {position, settings_.options.color, {static_cast<float>(uv.x), static_cast<float>(uv.y)}};
}

Mesher::Stretch Mesher::stretch_at(Cursor at) const {
  const Grid& grid = settings_.grid;
  const Edge& edge = edge_at(tree_, at);
  return {grid.to_vertex(edge_at(tree_, previous_on_boundary(tree_, at)).from), grid.to_vertex(edge.from),
          grid.to_vertex(edge.to), grid.to_vertex(edge_at(tree_, next_on_boundary(tree_, at)).to)};
}

/// The corners are counter-clockwise. Where the band is pinched to nothing, that triangle is left out.
void Mesher::add_quad(const std::array<std::uint32_t, 4>& corners, std::size_t first_vertex,
                      Pages& pages) const {
  const auto position = [&](std::uint32_t index) {
    const Vec2 p = pages.staged_vertices()[first_vertex + index].position;
    return Point{p.x, p.y};
  };
  const auto is_positive = [&](int a, int b, int c) {
    const Point start = position(corners[a % 4]);
    return cross(position(corners[b % 4]) - start, position(corners[c % 4]) - start) > 0;
  };
  const int apex = is_positive(0, 1, 2) && is_positive(0, 2, 3) ? 0 : 1;
  const int turned = settings_.options.format.clockwise ? 1 : 0;
  for (const int second : {apex + 1, apex + 2}) {
    if (is_positive(apex, second, second + 1)) {
      for (const int corner : {apex, second + turned, second + 1 - turned}) {
        pages.staged_indices().push_reserved(corners[corner % 4]);
      }
    }
  }
}

Status Mesher::write_fringe(std::uint32_t id, std::size_t first_vertex, Pages& pages) const {
  const Region region = tree_[id].region();
  Buffer<Vertex>& vertices = pages.staged_vertices();
  HARIKO_GROW(vertices.reserve_more(2 * region.size()) &&
              pages.staged_indices().reserve_more(6 * region.size()));
  const auto add_rim = [&](Vec2 previous, Vec2 corner, Vec2 next) {
    // The rim repeats the edge's texel: past it lies a neighbour in the atlas, or nothing.
    Vertex rim = vertex_at(corner);
    rim.position =
        corner + fringe::safe_offset(previous, corner, next, static_cast<float>(-settings_.options.fringe));
    rim.color.a = 0;
    vertices.push_reserved(rim);
    return static_cast<std::uint32_t>(vertices.size() - 1 - first_vertex);
  };
  std::uint32_t shared_rim = none;
  for (std::uint32_t i = 0; i < region.size(); ++i) {
    if (region[i].is(Edge::portal)) {
      shared_rim = none;
      continue;
    }
    const auto [before, from, to, after] = stretch_at({id, i});
    const std::uint32_t start = shared_rim == none ? add_rim(before, from, to) : shared_rim;
    const std::uint32_t end = add_rim(from, to, after);
    add_quad({i, start, end, next_in_ring(region, i)}, first_vertex, pages);
    shared_rim = region[i].is(Edge::closes) ? none : end;
  }
  return {};
}

Status Mesher::write_fill(std::uint32_t id, Pages& pages) {
  const Region region = tree_[id].region();
  HARIKO_TRY(triangulator_.run(region));
  Buffer<Vertex>& vertices = pages.staged_vertices();
  Buffer<std::uint32_t>& indices = pages.staged_indices();
  const std::size_t first_vertex = vertices.size();
  const std::size_t first_index = indices.size();
  HARIKO_GROW(vertices.resize(first_vertex + region.size()) && indices.append(triangulator_.indices()));
  std::transform(
      region.begin(), region.end(), &vertices[first_vertex],
      [this, grid = settings_.grid](const Edge& edge) { return vertex_at(grid.to_vertex(edge.from)); });
  for (std::size_t i = first_index; settings_.options.format.clockwise && i < indices.size(); i += 3) {
    std::swap(indices[i + 1], indices[i + 2]);
  }
  return settings_.options.fringe > 0 ? write_fringe(id, first_vertex, pages) : Status{};
}

Status Mesher::write_strip(std::uint32_t id, Pages& pages) {
  const EdgeStrip& strip = settings_.options.strip;
  const Region region = tree_[id].region();
  Buffer<Vertex>& vertices = pages.staged_vertices();
  const std::size_t first_vertex = vertices.size();
  HARIKO_GROW(vertices.reserve_more(4 * region.size()) &&
              pages.staged_indices().reserve_more(6 * region.size()));
  const float outer_v = settings_.options.format.flip_v ? 0 : 1;
  for (std::uint32_t i = 0; i < region.size(); ++i) {
    const Edge& edge = region[i];
    if (edge.is(Edge::portal) || (strip.cuts_only && !edge.is(Edge::fresh))) {
      continue;
    }
    // U runs against the boundary, so that the texture is upright, not mirrored, on top of the ground.
    const double repeats_per_step = -1 / settings_.strip_repeat_steps();
    const double start_u = distance_along(edge, edge.from) * repeats_per_step;
    const double end_u = distance_along(edge, edge.to) * repeats_per_step;
    const auto add = [&](Vec2 previous, Vec2 corner, Vec2 next, double u, bool outer) {
      const auto reach = static_cast<float>(outer ? -strip.outside : strip.inside);
      const Vec2 uv = {static_cast<float>(u - std::floor(end_u)), outer ? outer_v : 1 - outer_v};
      vertices.push_reserved(
          {corner + fringe::safe_offset(previous, corner, next, reach), settings_.options.color, uv});
      return static_cast<std::uint32_t>(vertices.size() - 1 - first_vertex);
    };
    const auto [before, from, to, after] = stretch_at({id, i});
    add_quad({add(before, from, to, start_u, false), add(before, from, to, start_u, true),
              add(from, to, after, end_u, true), add(from, to, after, end_u, false)},
             first_vertex, pages);
  }
  return {};
}

/// A corner on a seam is mitred from both sides, so an edge that came or went there concerns the
/// cells beyond it.
Status Mesher::list_neighbours(Region changed, Region other, const Cell& cell) {
  for (const Edge& edge : changed) {
    for (const GridPoint end : {edge.from, edge.to}) {
      const auto is_same = [&](const Edge& known) {
        return known.from == edge.from && known.to == edge.to &&
               known.is(Edge::portal) == edge.is(Edge::portal);
      };
      if (cell.has_on_side(end) && std::none_of(other.begin(), other.end(), is_same)) {
        HARIKO_GROW(tree_.for_each_leaf({end, end}, [&](std::uint32_t id) {
          return tree_[id].record != none || tree_[id].count == 0 || cells_.push(id);
        }));
      }
    }
  }
  return {};
}

Status Mesher::list_cells() {
  HARIKO_GROW(cells_.resize(tree_.journal().size()));
  std::transform(tree_.journal().begin(), tree_.journal().end(), cells_.begin(),
                 [](const CellTree::Record& record) { return record.id; });
  if (settings_.options.fringe == 0 && !settings_.has_strip()) {
    return {};
  }
  for (const auto& [id, before] : tree_.journal()) {
    HARIKO_TRY(list_neighbours(tree_[id].region(), before.region(), tree_[id]));
    HARIKO_TRY(list_neighbours(before.region(), tree_[id].region(), before));
  }
  std::uint32_t* const neighbours = cells_.begin() + tree_.journal().size();
  std::sort(neighbours, cells_.end(), [&](std::uint32_t a, std::uint32_t b) {
    return tree_[a].box.min.key() < tree_[b].box.min.key();
  });
  cells_.truncate(std::unique(neighbours, cells_.end()) - cells_.begin());
  return {};
}

template <class Write>
Status Mesher::stage(Pages& pages, Write write) {
  HARIKO_TRY(pages.start(tree_.size()));
  std::uint32_t recent = pages.size() > 0 ? 0 : none;
  for (const std::uint32_t id : cells_) {
    recent = pages.page_of(id) == none ? recent : pages.page_of(id);
    HARIKO_TRY(pages.stage_removal(id));
    if (tree_[id].count == 0) {
      continue;
    }
    // A half stays on the page of the cell that it came from.
    std::uint32_t source = id;
    while (pages.page_of(source) == none && source != CellTree::root &&
           tree_[tree_[source].parent].record != none) {
      source = tree_[source].parent;
    }
    HARIKO_TRY(write(id));
    HARIKO_TRY(pages.stage_mesh(id, tree_[id].box.min,
                                pages.page_of(source) == none ? recent : pages.page_of(source)));
  }
  return {};
}

Status Mesher::stage_edit(Pages& fill, Pages& strip) {
  HARIKO_TRY(list_cells());
  HARIKO_TRY(stage(fill, [&](std::uint32_t id) { return write_fill(id, fill); }));
  return settings_.has_strip() ? stage(strip, [&](std::uint32_t id) { return write_strip(id, strip); })
                               : Status{};
}

}  // namespace hariko::cells
