#include "destructible/boundary.h"

#include "destructible/pieces.h"

namespace hariko::cells {

Cursor twin_of(const CellTree& tree, Cursor portal) {
  const Edge& edge = edge_at(tree, portal);
  const std::uint32_t cell =
      tree.locate_beyond(portal.cell, edge.from.x == edge.to.x ? 0 : 1, edge.box().min);
  const Region region = tree[cell].region();
  const auto twin = std::find_if(region.begin(), region.end(), [&](const Edge& other) {
    return other.from == edge.to && other.to == edge.from;
  });
  return {cell, static_cast<std::uint32_t>(twin - region.begin())};
}

namespace {

/// Turns about the shared vertex, through the solid, until an edge is not a portal.
template <class Step>
Cursor step_on_boundary(const CellTree& tree, Cursor at, Step step) {
  for (;; at = twin_of(tree, at)) {
    at.edge = step(tree[at.cell].region(), at.edge);
    if (!edge_at(tree, at).is(Edge::portal)) {
      return at;
    }
  }
}

}  // namespace

Cursor next_on_boundary(const CellTree& tree, Cursor at) {
  return step_on_boundary(tree, at, next_in_ring);
}

Cursor previous_on_boundary(const CellTree& tree, Cursor at) {
  return step_on_boundary(tree, at, previous_in_ring);
}

OutlineTracer::OutlineTracer(const Allocator* allocator)
    : outline_(allocator), first_edge_(allocator), walked_(allocator), ring_(allocator) {}

Status OutlineTracer::trace_cell(const CellTree& tree, const Pieces& pieces, std::uint32_t id) {
  for (std::uint32_t first = 0; first < tree[id].count; ++first) {
    const Edge& start = tree[id].edges[first];
    if (start.is(Edge::portal) || walked_[first_edge_[id] + first] != 0) {
      continue;
    }
    ring_.clear();
    for (Cursor at = {id, first}; std::exchange(walked_[first_edge_[at.cell] + at.edge], 1) == 0;
         at = next_on_boundary(tree, at)) {
      HARIKO_GROW(ring_.push(edge_at(tree, at).from));
    }
    HARIKO_TRY(outline_.add(ring_.span(), pieces[start.piece].island, true));
  }
  return {};
}

Status OutlineTracer::trace(const CellTree& tree, const Pieces& pieces, const Grid& grid) {
  HARIKO_GROW(first_edge_.resize(tree.size()));
  std::size_t edges = 0;
  for (std::uint32_t id = 0; id < tree.size(); ++id) {
    first_edge_[id] = edges;
    edges += tree[id].count;
  }
  HARIKO_GROW(walked_.assign(edges, 0));
  outline_.start(grid);
  Status status;
  tree.for_each_leaf(tree[CellTree::root].box,
                     [&](std::uint32_t id) { return bool(status = trace_cell(tree, pieces, id)); });
  HARIKO_TRY(status);
  return outline_.finish();
}

}  // namespace hariko::cells
