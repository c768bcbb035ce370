// Parts a region along an upright or level line, in one pass.
#pragma once

#include "polygon/region.h"

namespace hariko::exact {

/// Gives the result of clipping and an overlay whenever the rings cross the line cleanly, each
/// crossing in a pixel of its own, and declines otherwise.
class Halver {
 public:
  explicit Halver(const Allocator* allocator) : crossings_(allocator), order_(allocator) {}

  /// `region` is a finished region within `bounds`, and must outlive the use of the result. The line
  /// is where the coordinate on `axis` is `at`. Gives false to decline.
  Result<bool> cross(Region region, const GridBox& bounds, int axis, std::int32_t at);
  /// Replaces `out` with one side. Its edges along the line are portals.
  Status write_half(bool low, Buffer<Edge>& out);
  /// Whether the halves have a vertex at `point`, on the line's end, that the region did not have.
  bool adds_vertex_at(GridPoint point) const;

 private:
  struct Crossing {
    GridPoint point;
    /// The edge that leaves the point, and its ring.
    std::uint32_t edge;
    std::uint32_t ring_begin;
    std::uint32_t ring_end;
    /// The next crossing on its ring, and the one at the other end of its stretch of solid.
    std::uint32_t next;
    std::uint32_t partner;
    bool to_low;
    bool used;
  };

  Result<bool> cross_ring(std::uint32_t begin, std::uint32_t end);
  bool pair_crossings(const GridBox& bounds);
  bool passes_through(const Crossing& crossing, GridPoint pixel) const;
  void follow(const Crossing& start, const Crossing& stop, Buffer<Edge>& out) const;

  Region region_;
  int axis_ = 0;
  std::int32_t at_ = 0;
  /// In order along the rings.
  Buffer<Crossing> crossings_;
  /// Their places along the line, each above its index.
  Buffer<std::int64_t> order_;
};

}  // namespace hariko::exact
