// Makes neighbouring cells conform again, after one of them changed by itself.
#pragma once

#include "destructible/cell_tree.h"

namespace hariko::cells {

/// Seams are upright or level, so adding a vertex on one moves nothing. Cells need not agree on
/// where the solid is: where only one side has any, the seam is simply part of the boundary.
class Seams {
 public:
  explicit Seams(const Allocator* allocator);

  void forget() {
    suspects_.clear();
    suspected_ = false;
  }
  /// Since it last forgot.
  bool has_suspected() const { return suspected_; }
  /// Notes that the cells along a box's sides may not conform.
  Status suspect_sides(const GridBox& box);
  /// The same for those next to a point on a seam, which is a line of constant coordinate on `axis`.
  Status suspect_around(GridPoint point, int axis);
  bool settled() const { return suspects_.empty(); }
  /// Adds and removes vertices and sets the portals along every suspect stretch.
  Status settle(CellTree& tree);
  /// The same, for all four sides of one cell, and not for its neighbours.
  Status conform(CellTree& tree, std::uint32_t id);

 private:
  /// A stretch of the line on which the coordinate on `axis` is constant.
  struct Seam {
    GridBox stretch;
    int axis;

    std::int32_t at() const { return stretch.min[axis]; }
    bool holds(GridPoint p) const { return p[axis] == at(); }
    /// Whether a side of `box` runs along more than a point of it.
    bool borders(const GridBox& box) const;
  };

  struct Interval {
    std::int32_t low;
    std::int32_t high;
  };

  static Seam side_of(const GridBox& box, int axis, std::int32_t at);
  Status survey_beyond(const CellTree& tree, std::uint32_t id, const Seam& side);
  Status survey(Region region, const Seam& side);
  Status conform(CellTree& tree, std::uint32_t id, const Seam& side);
  bool agrees(const Edge& edge, const Seam& side, bool continues_side) const;
  void rewrite(const Edge& edge, const Seam& side, bool continues_side);
  bool is_solid_beyond(std::int32_t low) const;

  bool suspected_ = false;
  Buffer<Seam> suspects_;
  Buffer<std::uint32_t> bordering_;
  /// Along one side of one cell: its neighbours' corners, and where they are solid.
  Buffer<std::int32_t> corners_;
  Buffer<Interval> solid_;
  Buffer<Edge> rewritten_;
};

}  // namespace hariko::cells
