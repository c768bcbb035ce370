// Chains and outlines along the true boundary, kept up to date cell by cell.
#pragma once

#include "destructible/boundary.h"
#include "destructible/collider_report.h"

namespace hariko::cells {

/// A run is the boundary from where it enters a cell to where it leaves. A chain starts at each run
/// that is long enough for an engine, its head, and takes in the short runs that follow. Outlines
/// are the loops that the chains form.
class ChainColliders {
 public:
  ChainColliders(const CellTree& tree, const ColliderScale& scale, bool whole_outlines,
                 const Allocator* allocator);

  /// Replaces the chains that touch the leaves that went. A leaf came if its revision is after `seen`.
  Status update(std::span<const std::uint32_t> gone, std::span<const std::uint32_t> come, std::uint64_t seen,
                ColliderReport& report);

 private:
  struct Chain {
    explicit Chain(const Allocator* allocator = nullptr) : points(allocator), cells(allocator) {}

    /// Empty for a loop too small to collide with.
    Buffer<Vec2> points;
    /// The leaves that it depends on.
    Buffer<std::uint32_t> cells;
    Cursor head;
    Cursor next_head;
    std::uint32_t previous = none;
    std::uint32_t next = none;
    /// As last reported: its own id or its outline's, and its ghost vertices.
    std::uint32_t id = 0;
    Vec2 before;
    Vec2 after;

    bool is_loop() const { return head == next_head; }
  };

  Status retire(std::uint32_t cell);
  bool starts_run(Cursor at) const;
  bool is_head(Cursor at) const;
  bool leads_short_loop(Cursor start, std::uint64_t seen) const;
  Status trace_cell(std::uint32_t cell, std::uint64_t seen);
  Status trace(Cursor head, std::uint32_t previous);
  Status simplify(bool loop, Buffer<Vec2>& out);
  void keep_corners(std::uint32_t first, std::uint32_t last, int forced_levels);
  void link(std::uint32_t slot);
  void reclaim_id(Chain& chain);
  Status publish(std::uint32_t slot, ColliderReport& report);
  Status publish_outline(std::uint32_t slot, ColliderReport& report);

  const CellTree& tree_;
  ColliderScale scale_;
  bool whole_outlines_;
  /// In grid steps.
  double shortest_edge_;
  Buffer<Chain> chains_;
  Buffer<std::uint32_t> unused_;
  Buffer<Buffer<std::uint32_t>> chains_by_cell_;
  Buffer<std::uint32_t> retired_;
  Buffer<std::uint32_t> traced_;
  /// Outlines with later ids were made by this update.
  std::uint32_t first_new_id_ = none;
  Buffer<GridPoint> path_;
  Buffer<GridPoint> kept_;
};

}  // namespace hariko::cells
