// Turns a Shape into rings of doubles, and those into edges on a grid.
#pragma once

#include <optional>

#include "hariko/shape.h"
#include "polygon/grid.h"
#include "polygon/overlay.h"

namespace hariko::exact {

/// The direction between two points, with a length from 1 to 1.42 however far apart they are.
Point heading(Point from, Point to);
/// Of a full turn of a round shape.
Status check_sides(int sides);
Status check_tolerance(double tolerance);

/// Rings of points in one array.
struct RingList {
  explicit RingList(const Allocator* allocator) : points(allocator), ends(allocator) {}

  Buffer<Point> points;
  Buffer<std::uint32_t> ends;

  std::size_t size() const { return ends.size(); }
  Ring operator[](std::size_t i) const {
    const std::uint32_t begin = i == 0 ? 0 : ends[i - 1];
    return {points.data() + begin, ends[i] - begin};
  }
  void clear() {
    points.clear();
    ends.clear();
  }
  /// Makes a ring of the points pushed since the last one.
  [[nodiscard]] bool close_ring() { return ends.push(static_cast<std::uint32_t>(points.size())); }
  /// Replaces `views` with one view a ring.
  [[nodiscard]] bool list(Buffer<Ring>& views) const;
};

class ShapeRings {
 public:
  explicit ShapeRings(const Allocator* allocator);

  /// Replaces the rings. Fails for a shape that is not finite or is past a limit.
  Status read(const Shape& shape);
  /// Drops the parts outside `bounds`, however far they reach.
  Status clip(const Box& bounds);
  /// Appends the rings, which must be within the grid's reach. `overlay` unites those of a dense path.
  Status snap(const Grid& grid, Overlay& overlay, Buffer<Edge>& out, std::uint16_t flags = 0);

  bool empty() const { return rings_.points.empty(); }
  /// Around the rings as they were read. Meaningless when they are empty.
  const Box& box() const { return box_; }

 private:
  Status read_points(const Shape& shape);
  Status add_ring(Ring ring);
  Status add_capsule(std::span<const Point> path, std::size_t first, double radius);
  void add_cap(Point centre, Point start, const std::optional<Point>& turn);
  Status prepare_circle(int sides);
  Status clip_side(int axis, double at, bool keeps_low);

  RingList rings_;
  RingList clipped_;
  Box box_;
  /// Whether the rings are a path's capsules, with many of them on top of one another.
  bool heaped_ = false;
  /// The corners of the last unit circle used. A capsule's ends are two halves of one.
  Buffer<Point> circle_;
  Buffer<GridPoint> snapped_;
};

}  // namespace hariko::exact
