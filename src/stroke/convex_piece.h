// The convex polygons into which overlapping triangles are cut. All are counter-clockwise.
#pragma once

#include <array>

#include "core/runtime.h"
#include "hariko/buffer.h"

namespace hariko::stroke {

/// Where `dot(normal, p - anchor) + lift` is positive. With a unit normal that is a distance.
struct HalfPlane {
  Point normal;
  Point anchor;
  double lift = 0;

  double operator()(Point p) const { return dot(normal, p - anchor) + lift; }
  HalfPlane flipped() const { return {-normal, anchor, -lift}; }
};

/// To the left of the line from `a` to `b`, which differ.
inline HalfPlane left_of(Point a, Point b) {
  return {perpendicular(b - a) * (1 / length(b - a)), a};
}

/// Convex polygons, end to end in one array.
class Pieces {
 public:
  explicit Pieces(const Allocator* allocator) : corners_(allocator), ends_(allocator) {}

  std::size_t size() const { return ends_.size(); }
  std::span<const Point> operator[](std::size_t i) const {
    return corners_.span().subspan(start(i), ends_[i] - start(i));
  }
  /// The corners of `count` pieces, end to end.
  std::span<const Point> corners(std::size_t first, std::size_t count) const {
    return corners_.span().subspan(start(first), start(first + count) - start(first));
  }
  void truncate(std::size_t count) {
    corners_.truncate(start(count));
    ends_.truncate(count);
  }
  /// `piece` must not be one of these.
  [[nodiscard]] bool push(std::span<const Point> piece) {
    return corners_.append(piece) && ends_.push(corners_.size());
  }
  void swap(Pieces& other) noexcept {
    corners_.swap(other.corners_);
    ends_.swap(other.ends_);
  }

 private:
  std::size_t start(std::size_t i) const { return i == 0 ? 0 : ends_[i - 1]; }

  Buffer<Point> corners_;
  Buffer<std::size_t> ends_;
};

enum class Cut : std::uint8_t { missed, made, out_of_memory };

/// Points nearer than `tolerance` to a line count as on it.
class PieceCutter {
 public:
  explicit PieceCutter(const Allocator* allocator)
      : rest_(allocator), inside_(allocator), outside_(allocator) {}

  /// Appends to `out` what is left of `piece` without the region common to `planes`: the piece
  /// itself, if they miss.
  Cut subtract(std::span<const Point> piece, std::span<const HalfPlane> planes, double tolerance,
               Pieces& out);

 private:
  void split(const HalfPlane& plane, double tolerance);

  Buffer<Point> rest_;
  Buffer<Point> inside_;
  Buffer<Point> outside_;
};

/// The corner to cut off next, when triangulating a convex polygon that has extra points along its
/// edges and must keep them all; or the polygon's size, if it is too thin to have any.
std::size_t next_ear(std::span<const Point> polygon, double tolerance);

}  // namespace hariko::stroke
