// Edges on the integer grid, and the exact tests on them.
//
// The kernel is snap rounding (Hobby, "Practical segment intersection with finite precision
// output", 1999). Each grid point owns the half-open unit square around it, its pixel. A crossing
// is rounded to its pixel, and every edge through that pixel is bent to the pixel's centre.
//
// An edge keeps the line of the input edge that it was cut from, and all tests use that line, never
// the rounded ends (Guibas and Marimont, "Rounding arrangements dynamically", 1998). So an edge
// stays within a pixel of its input however often it is cut.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "core/runtime.h"

namespace hariko::exact {

/// Coordinates reach this far, either way: they are exact as floats, and a cross product of
/// differences is exact as a double.
inline constexpr std::int32_t grid_reach = 1 << 24;

inline constexpr std::uint32_t none = 0xffffffff;

struct GridPoint {
  std::int32_t x = 0;
  std::int32_t y = 0;

  constexpr std::int32_t operator[](int axis) const { return axis == 0 ? x : y; }
  constexpr std::int32_t& operator[](int axis) { return axis == 0 ? x : y; }
  /// Orders points by x, then y: the order of every sweep.
  constexpr std::int64_t key() const { return x * (std::int64_t{1} << 32) + y; }
  /// Compiles to one load.
  constexpr std::uint64_t packed() const {
    return std::uint64_t{static_cast<std::uint32_t>(y)} << 32 | static_cast<std::uint32_t>(x);
  }
  constexpr Point real() const { return {static_cast<double>(x), static_cast<double>(y)}; }

  friend constexpr bool operator==(GridPoint a, GridPoint b) { return a.packed() == b.packed(); }
  friend constexpr GridPoint operator+(GridPoint a, GridPoint b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr GridPoint operator-(GridPoint a, GridPoint b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr GridPoint operator-(GridPoint a) { return {-a.x, -a.y}; }
};

constexpr std::int64_t cross(GridPoint a, GridPoint b) {
  return std::int64_t{a.x} * b.y - std::int64_t{a.y} * b.x;
}

constexpr std::int64_t dot(GridPoint a, GridPoint b) {
  return std::int64_t{a.x} * b.x + std::int64_t{a.y} * b.y;
}

/// Twice the triangle's area: positive when it is counter-clockwise.
constexpr std::int64_t turn(GridPoint a, GridPoint b, GridPoint c) {
  return cross(b - a, c - a);
}

inline std::int64_t taxicab(GridPoint v) {
  return std::int64_t{std::abs(v.x)} + std::abs(v.y);
}

/// Includes its sides. The default is empty.
struct GridBox {
  GridPoint min = {16 * grid_reach, 16 * grid_reach};
  GridPoint max = -min;

  static constexpr GridBox around(GridPoint a, GridPoint b) {
    return {{std::min(a.x, b.x), std::min(a.y, b.y)}, {std::max(a.x, b.x), std::max(a.y, b.y)}};
  }
  // A comparison is the sign of a difference, so that four of them take one branch.
  constexpr bool overlaps(const GridBox& other) const {
    return ((max.x - other.min.x) | (other.max.x - min.x) | (max.y - other.min.y) | (other.max.y - min.y)) >=
           0;
  }
  constexpr bool contains(GridPoint p) const { return overlaps({p, p}); }
  /// For a point that it contains.
  constexpr bool has_on_side(GridPoint p) const {
    return p.x == min.x || p.x == max.x || p.y == min.y || p.y == max.y;
  }
  constexpr void include(GridPoint p) {
    min = {std::min(min.x, p.x), std::min(min.y, p.y)};
    max = {std::max(max.x, p.x), std::max(max.y, p.y)};
  }
  constexpr GridPoint size() const { return max - min; }
};

/// A region is an array of edges, ring after ring, with the solid on each edge's left.
struct Edge {
  /// The last edge of its ring.
  static constexpr std::uint16_t closes = 1;
  /// Lies along a seam between two cells, with solid on both sides.
  static constexpr std::uint16_t portal = 2;
  /// Made by an edit, and not part of the original outline.
  static constexpr std::uint16_t fresh = 4;
  /// Set on at least one edge of each wedge, at every point where wedges of solid meet.
  static constexpr std::uint16_t pinch = 8;
  static constexpr std::uint16_t unstretched = 4096;

  GridPoint from;
  GridPoint to;
  /// The input edge's line: its direction, and `side(from)`. It passes through both ends' pixels.
  GridPoint direction;
  std::int32_t offset = 0;
  std::uint16_t flags = 0;
  // The other fields are the owner's. Every part of an edge inherits them.
  /// A texture's coordinate along the input ring is a point's distance along the line, times
  /// `stretch / unstretched`, plus `phase`.
  std::uint16_t stretch = unstretched;
  float phase = 0;
  std::uint32_t piece = none;

  static constexpr Edge between(GridPoint a, GridPoint b, std::uint16_t flags = 0) {
    return {a, b, b - a, 0, flags};
  }

  constexpr bool is(std::uint16_t flag) const { return (flags & flag) != 0; }
  constexpr std::uint16_t open_flags() const { return flags & ~closes; }
  constexpr GridBox box() const { return GridBox::around(from, to); }
  constexpr bool lies_along(const GridBox& sides) const {
    return (from.x == to.x && (to.x == sides.min.x || to.x == sides.max.x)) ||
           (from.y == to.y && (to.y == sides.min.y || to.y == sides.max.y));
  }
  /// Positive on the line's left, in proportion to the distance.
  constexpr std::int64_t side(GridPoint p) const { return cross(direction, p - from) + offset; }

  /// Whether the whole pixel with this `side` value lies off the line.
  bool clears(std::int64_t side_value) const { return 2 * std::abs(side_value) > taxicab(direction); }

  bool passes_through(GridPoint pixel) const {
    if (!box().contains(pixel)) {
      return false;
    }
    // A line that only grazes a corner counts for the bottom left one, which the pixel owns.
    const std::int64_t twice = 2 * side(pixel);
    return std::abs(twice) < taxicab(direction) || twice == std::int64_t{direction.x} - direction.y;
  }

  /// Increases along the edge, over the pixels that it passes through.
  std::int64_t progress(GridPoint pixel) const { return taxicab(pixel - from); }

  /// The stretch between two pixels that it passes through, in its own direction.
  constexpr Edge part(GridPoint start, GridPoint end) const {
    return {start,        end,     direction, static_cast<std::int32_t>(side(start)),
            open_flags(), stretch, phase,     piece};
  }

  constexpr Edge reversed() const {
    return {to, from, -direction, static_cast<std::int32_t>(-side(to)), open_flags(), stretch, -phase, piece};
  }

  /// Whether `next`, which starts where this ends, continues the same line.
  bool continues_as(const Edge& next) const {
    return cross(direction, next.direction) == 0 && dot(direction, next.direction) > 0 &&
           side(to) * taxicab(next.direction) == next.offset * taxicab(direction);
  }
};

/// Finds the pixel in which two edges' lines cross. False when that is not on both edges.
inline bool find_crossing(const Edge& a, const Edge& b, GridPoint& pixel) {
  std::int64_t denominator = cross(a.direction, b.direction);
  if (denominator == 0) {
    return false;
  }
  // From a.from, the crossing is at (along_a * a.direction - along_b * b.direction) / denominator.
  const std::int64_t sign = denominator < 0 ? -1 : 1;
  const std::int64_t along_a = b.side(a.from) * sign;
  const std::int64_t along_b = a.offset * sign;
  denominator *= sign;
  const double inverse = 1 / static_cast<double>(denominator);
  for (int axis = 0; axis < 2; ++axis) {
    const double estimate = (static_cast<double>(along_a) * a.direction[axis] -
                             static_cast<double>(along_b * b.direction[axis])) *
                            inverse;
    constexpr double beyond_any_edge = 4.0 * grid_reach;
    if (std::abs(estimate) > beyond_any_edge) {
      return false;
    }
    auto rounded = static_cast<std::int64_t>(estimate + (beyond_any_edge + 0.5)) -
                   static_cast<std::int64_t>(beyond_any_edge);
    // The numerator takes 77 bits, but the estimate's remainder is small, so wrapping finds it.
    const auto wrapped = [](std::int64_t p, std::int64_t q) {
      return static_cast<std::uint64_t>(p) * static_cast<std::uint64_t>(q);
    };
    const std::uint64_t excess = wrapped(along_a, a.direction[axis]) - wrapped(along_b, b.direction[axis]) -
                                 wrapped(rounded, denominator);
    std::int64_t remainder = 2 * static_cast<std::int64_t>(excess) + denominator;
    for (; remainder < 0; remainder += 2 * denominator) {
      --rounded;
    }
    for (; remainder >= 2 * denominator; remainder -= 2 * denominator) {
      ++rounded;
    }
    pixel[axis] = a.from[axis] + static_cast<std::int32_t>(rounded);
  }
  return a.box().contains(pixel) && b.box().contains(pixel);
}

}  // namespace hariko::exact
