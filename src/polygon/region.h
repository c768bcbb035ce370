// Measures and simple edits of a region: an array of edges, ring after ring.
#pragma once

#include <array>
#include <span>

#include "hariko/buffer.h"
#include "polygon/edge.h"

namespace hariko::exact {

/// Where rings of a finished region meet at a point, each passes through one wedge of solid. So a
/// ring may touch itself, and every counter-clockwise ring bounds exactly one connected piece.
using Region = std::span<const Edge>;

/// Calls `visit(begin, end)` with the indices of each ring's edges.
template <class Visit>
void for_each_ring(Region region, Visit visit) {
  std::uint32_t begin = 0;
  for (std::uint32_t i = 0; i < region.size(); ++i) {
    if (region[i].is(Edge::closes)) {
      visit(begin, i + 1);
      begin = i + 1;
    }
  }
}

/// The index after the last edge of the ring that holds edge `i`.
inline std::uint32_t ring_end(Region region, std::uint32_t i) {
  while (!region[i].is(Edge::closes)) {
    ++i;
  }
  return i + 1;
}

inline std::uint32_t next_in_ring(Region region, std::uint32_t i) {
  if (!region[i].is(Edge::closes)) {
    return i + 1;
  }
  while (i > 0 && !region[i - 1].is(Edge::closes)) {
    --i;
  }
  return i;
}

inline std::uint32_t previous_in_ring(Region region, std::uint32_t i) {
  return i > 0 && !region[i - 1].is(Edge::closes) ? i - 1 : ring_end(region, i) - 1;
}

std::int64_t twice_area(Region region);
GridBox bounding_box(Region region);

/// Whether the rings wind around `p`. A point on an edge counts as just to its right and above.
bool encloses(Region region, GridPoint p);

/// The four edges around a box.
std::array<Edge, 4> box_ring(const GridBox& box, std::uint16_t flags = 0);

/// Appends the ring through `points`, skipping repeats. False when out of memory.
[[nodiscard]] bool append_ring(std::span<const GridPoint> points, Buffer<Edge>& out, std::uint16_t flags = 0);

/// Appends the edges that a ring has after `first` and before `last`, to an open ring for which room
/// is reserved.
void copy_between(Region ring, std::uint32_t first, std::uint32_t last, Buffer<Edge>& out);

/// Where an edge meets the line on which the coordinate on `axis` is `at`. It must reach that line.
GridPoint meeting_point(const Edge& edge, int axis, std::int32_t at);

/// The points whose coordinate on `axis` is at most, or at least, `at`.
struct HalfPlane {
  int axis;
  std::int32_t at;
  bool keeps_low;

  bool holds(GridPoint p) const { return keeps_low ? p[axis] <= at : p[axis] >= at; }
};

/// Appends rings that wind around each point of the half plane as `rings` do, and stay within it.
/// They may run back over themselves along its side, so they are input for an overlay.
[[nodiscard]] bool clip_rings(Region rings, const HalfPlane& half, Buffer<Edge>& out);

}  // namespace hariko::exact
