#include "destructible/mesher.h"

#include "core/sort.h"

namespace hariko::cells {

Mesher::Mesher(const CellTree& tree, const Settings& settings, const Allocator* allocator)
    : tree_(tree), settings_(settings), triangulator_(allocator), cells_(allocator) {
  uv_ = *settings.options.uv * Affine{.offset = settings.grid.origin};
  if (settings.options.format.flip_v) {
    uv_ = Affine{{1, 0}, {0, -1}, {0, 1}} * uv_;
  }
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

/// A corner on a seam is mitred from both sides, so an edge that came or went there concerns the
/// cells beyond it.
Status Mesher::list_neighbours(Region changed, Region other, const Cell& cell) {
  for (const Edge& edge : changed) {
    for (const GridPoint end : {edge.from, edge.to}) {
      const auto is_same = [&](const Edge& known) {
        return known.from == edge.from && known.to == edge.to && known.direction == edge.direction &&
               known.is(Edge::portal) == edge.is(Edge::portal);
      };
      if (cell.box.has_on_side(end) && std::none_of(other.begin(), other.end(), is_same)) {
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
  sort_items(neighbours, cells_.end(), [&](std::uint32_t a, std::uint32_t b) {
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
