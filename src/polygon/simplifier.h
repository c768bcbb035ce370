// Drops corners from a finished region without changing its topology.
#pragma once

#include "polygon/region.h"

namespace hariko::exact {

/// The corner between `first` and `last` that is farthest from the segment that joins them.
struct Deviation {
  std::uint32_t corner = none;
  double distance = 0;
};

Deviation farthest_corner(std::span<const GridPoint> path, std::uint32_t first, std::uint32_t last);

/// Douglas-Peucker, with each shortcut refused if it would sweep over any other corner (Saalfeld,
/// "Topologically consistent line simplification with the Douglas-Peucker algorithm", 1999).
class Simplifier {
 public:
  /// A quick run keeps every corner that could not go by itself, though it might with its neighbours.
  enum class Effort : std::uint8_t { quick, thorough };

  explicit Simplifier(const Allocator* allocator);

  /// Replaces `out` with the same rings in the same order, and new lines. `tolerance` is in grid
  /// steps. Where a portal meets an ordinary edge, the corner stays.
  Status run(Region region, double tolerance, Effort effort, Buffer<Edge>& out);

 private:
  struct Corner {
    GridPoint point;
    std::uint32_t edge;
  };

  struct Stretch {
    std::uint32_t first;
    std::uint32_t last;
  };

  void build_tree(std::size_t begin, std::size_t end, int axis);
  bool is_blocked(const Stretch& stretch, const GridBox& box, std::size_t begin, std::size_t end,
                  int axis) const;
  bool blocks(const Stretch& stretch, const Corner& corner) const;
  const Edge& edge_at(std::uint32_t position) const;
  void keep(Stretch stretch, Buffer<Edge>& out) const;
  void fix_a_triangle();
  Status simplify_ring(Buffer<Edge>& out);
  Status simplify_stretch(Stretch whole, Buffer<Edge>& out);

  double tolerance_ = 0;
  /// A corner this far from the line between its neighbours stays.
  double sharp_ = 0;
  /// Every corner, as an implicit k-d tree.
  Buffer<Corner> corners_;
  /// The current ring's corners, from one that stays round to itself, and the edge that leaves each.
  Region ring_;
  std::uint32_t ring_begin_ = 0;
  std::uint32_t rotation_ = 0;
  Buffer<GridPoint> path_;
  Buffer<std::uint32_t> fixed_;
  Buffer<Stretch> pending_;
};

}  // namespace hariko::exact
