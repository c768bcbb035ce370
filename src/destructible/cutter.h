// Turns the user's shape into a finished region on a destructible's grid.
#pragma once

#include "polygon/overlay.h"
#include "polygon/shape_rings.h"

namespace hariko::cells {

using namespace exact;

/// Lays a texture that is `repeat` grid steps long round each ring, a whole number of times.
void measure_rings(std::span<Edge> region, double repeat);
/// In grid steps, along the ring that the edge was cut from.
double distance_along(const Edge& edge, GridPoint point);

class Cutter {
 public:
  explicit Cutter(const Allocator* allocator);

  Status read(const Shape& shape);
  /// Whether what was read lies within `bounds`.
  bool is_within(const Box& bounds) const;
  /// Finishes what was read, inside `bounds`. With `inverted`, gives the rest of the grid.
  Status finish(const Grid& grid, const Box& bounds, bool inverted, Overlay& overlay);

  std::span<Edge> region() { return region_.span(); }
  /// Holds the region.
  const GridBox& box() const { return box_; }

 private:
  bool orient_simple_ring();

  ShapeRings rings_;
  FillRule fill_ = FillRule::non_zero;
  GridBox box_;
  Buffer<Edge> snapped_;
  Buffer<Edge> region_;
};

}  // namespace hariko::cells
