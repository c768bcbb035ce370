// The solid, held in cells small enough that an edit's cost does not depend on the whole shape.
#pragma once

#include "polygon/region.h"

namespace hariko::cells {

using namespace exact;

/// A box that is either halved, or a leaf that holds a finished region.
///
/// Leaves conform: where one has a corner on a seam, an edge that passes it on the other side has a
/// vertex there too. So each portal has a twin with the same ends, and no triangle has a T-junction.
struct Cell {
  GridBox box;
  Edge* edges = nullptr;
  /// The last edit that changed anything at or below it.
  std::uint64_t revision = 0;
  /// As of the last commit.
  std::int64_t twice_area = 0;
  std::uint32_t count = 0;
  std::uint32_t parent = none;
  /// The low half; the high half follows it. 0 in a leaf.
  std::uint32_t children = 0;
  /// Its place in the current edit's journal.
  std::uint32_t record = none;
  /// The halves meet where the coordinate on `axis` is `seam`.
  std::int32_t seam = 0;
  std::uint8_t axis = 0;
  bool alive = false;
  /// Where the last search across each side ended. Only a hint.
  mutable std::uint32_t beside[4] = {};

  bool is_leaf() const { return alive && children == 0; }
  Region region() const { return {edges, count}; }
  std::int32_t middle(int along) const { return box.min[along] + box.size()[along] / 2; }
};

/// Every change is journalled until `commit` or `roll_back`, neither of which can fail.
class CellTree {
 public:
  static constexpr std::uint32_t root = 0;

  struct Record {
    std::uint32_t id;
    Cell before;
  };

  explicit CellTree(const Allocator* allocator);
  CellTree(const CellTree&) = delete;
  CellTree& operator=(const CellTree&) = delete;
  ~CellTree();

  /// Makes one empty leaf of the whole grid.
  Status plant();

  const Cell& operator[](std::uint32_t id) const { return cells_[id]; }
  /// Every id is below this.
  std::size_t size() const { return cells_.size(); }
  std::uint64_t revision() const { return revision_; }
  /// As of the last commit.
  std::int64_t twice_area() const { return twice_area_; }

  /// The leaf that holds the unit square above and right of `corner`, searching outwards from `near`.
  std::uint32_t locate(GridPoint corner, std::uint32_t near = root) const;
  /// The leaf across the side of `id` on which the coordinate on `axis` is `point`'s. It borders the
  /// unit length of that side that starts at `point`. The side must not be the grid's.
  std::uint32_t locate_beyond(std::uint32_t id, int axis, GridPoint point) const;
  /// The journal's copy of the leaf that held that square at the last commit, or null if it is unchanged.
  const Cell* locate_before(GridPoint corner) const;

  /// Calls `visit(id)`, low halves first, for the leaves under `id` that touch `box`, until it
  /// returns false. Returns whether it never did.
  template <class Visit>
  bool for_each_leaf(const GridBox& box, Visit&& visit, std::uint32_t id = root) const {
    while (cells_[id].children != 0) {
      const Cell& cell = cells_[id];
      const std::uint32_t low = cell.children;
      const std::int32_t middle = cell.seam;
      const bool reaches_high = box.max[cell.axis] >= middle;
      if (reaches_high && box.min[cell.axis] <= middle && !for_each_leaf(box, visit, low)) {
        return false;
      }
      id = low + static_cast<std::uint32_t>(reaches_high);
    }
    return visit(id);
  }

  /// `region` must not be the cell's own edges.
  Status set_region(std::uint32_t id, Region region);
  /// For relabelling pieces, which is not journalled.
  std::span<Edge> labels(std::uint32_t id) { return {cells_[id].edges, cells_[id].count}; }
  /// Gives a leaf two empty halves, and empties it.
  Status halve(std::uint32_t id, int axis);
  /// Makes an empty leaf of a cell whose halves are leaves.
  Status join(std::uint32_t id);

  /// The cells changed since the last commit, in the order of their first change.
  std::span<const Record> journal() const { return journal_.span(); }
  void commit();
  void roll_back();

 private:
  static constexpr std::uint32_t size_step = 8;
  static constexpr std::uint32_t pooled_sizes = 16;

  Status note(std::uint32_t id);
  Edge* take_block(std::uint32_t count);
  void give_back(Edge* block, std::uint32_t count);
  void free_if_dead(std::uint32_t id);

  Buffer<Cell> cells_;
  Buffer<Record> journal_;
  /// Unused pairs of cells, linked through `parent`.
  std::uint32_t free_pair_ = none;
  /// Unused blocks of edges by size, each holding the address of the next.
  void* free_blocks_[pooled_sizes] = {};
  std::uint64_t revision_ = 0;
  std::int64_t twice_area_ = 0;
};

}  // namespace hariko::cells
