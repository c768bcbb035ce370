// Walks the solid's true boundary, across the seams between cells.
#pragma once

#include "destructible/cell_tree.h"
#include "polygon/outline.h"

namespace hariko::cells {

/// One edge of one leaf.
struct Cursor {
  std::uint32_t cell = none;
  std::uint32_t edge = none;

  friend bool operator==(Cursor, Cursor) = default;
};

inline const Edge& edge_at(const CellTree& tree, Cursor at) {
  return tree[at.cell].edges[at.edge];
}

/// The same portal, from the other side.
Cursor twin_of(const CellTree& tree, Cursor portal);

/// These take and give edges that are not portals.
Cursor next_on_boundary(const CellTree& tree, Cursor at);
Cursor previous_on_boundary(const CellTree& tree, Cursor at);

class Pieces;

/// Joins the cells' rings into whole islands.
class OutlineTracer {
 public:
  explicit OutlineTracer(const Allocator* allocator);

  /// Islands come in order of id.
  Status trace(const CellTree& tree, const Pieces& pieces, const Grid& grid);
  std::span<const Island> islands() const { return outline_.islands(); }

 private:
  Status trace_cell(const CellTree& tree, const Pieces& pieces, std::uint32_t id);

  Outline outline_;
  Buffer<std::size_t> first_edge_;
  Buffer<std::uint8_t> walked_;
  Buffer<GridPoint> ring_;
};

}  // namespace hariko::cells
