// Changes the solid, cell by cell.
#pragma once

#include "destructible/seams.h"
#include "polygon/halver.h"
#include "polygon/overlay.h"
#include "polygon/splice.h"

namespace hariko::cells {

/// When every cell takes the splice, the two sides of a seam find the same crossings, and so still
/// conform. Only cells that take the overlay need their seams settled.
///
/// Every call leaves its changes in the tree's journal, and `balance` must end each edit.
class Carver {
 public:
  Carver(CellTree& tree, const Allocator* allocator);

  /// Forgets the seams that an abandoned edit left unsettled.
  void start() { seams_.forget(); }
  /// `cutter` is a finished region.
  Status subtract(Region cutter, const GridBox& box);
  Status add(Region cutter);
  Result<bool> overlaps(Region cutter);
  /// Appends the rings of what `before` has and `after` lacks.
  Status append_difference(Region before, Region after, Buffer<Edge>& out);
  /// Gives a leaf a finished region that lies within it.
  Status replace(std::uint32_t id, Region region);

  /// Joins cells that have grown plain, halves those that have grown busy, and settles the seams.
  /// No leaf is left with more than `most_edges`.
  Status balance(std::uint32_t most_edges);

  /// Whether this edit changed no cell through the overlay.
  bool was_regular() const { return !seams_.has_suspected(); }
  Overlay& overlay() { return overlay_; }

 private:
  template <class Visit>
  Status descend(std::uint32_t id, std::size_t begin, Visit& visit);
  template <class Visit>
  Status for_each_clipped(Region cutter, Visit visit);
  Status clip_to(Region rings, const GridBox& box);
  Status combine(Region first, Region second, Boolean operation);
  Status overlay_cell(std::uint32_t id, Region clipped, Boolean operation);
  Status splice_cell(std::uint32_t id, Splicer& splicer, Region cutter);

  Status join_plain_cells(std::uint32_t id);
  Status halve_busy_cell(std::uint32_t id, std::uint32_t most_edges);
  Status halve(std::uint32_t id, int axis);
  Status add_vertex_beyond(std::uint32_t id, int axis, GridPoint point);

  CellTree& tree_;
  Seams seams_;
  Overlay overlay_;
  Halver halver_;
  /// A stack of the cutter, clipped to each cell on the way down the tree.
  Buffer<Edge> clipped_;
  Buffer<Edge> boxed_;
  Buffer<Edge> operands_;
  Buffer<Edge> result_;
  /// The region of the cell that is being halved.
  Buffer<Edge> whole_;
};

}  // namespace hariko::cells
