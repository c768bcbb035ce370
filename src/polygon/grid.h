// The map between the user's doubles and the integer grid.
#pragma once

#include "polygon/edge.h"

namespace hariko::exact {

/// `step` is a power of two and `origin` a multiple of it, so grid points are exact as doubles.
struct Grid {
  Point origin;
  double step = 1;
  double steps_per_unit = 1;

  /// The finest grid that holds `bounds`. Fails when floats cannot hold its coordinates.
  static Result<Grid> fit(const Box& bounds);

  /// In steps from the origin.
  Point locate(Point p) const { return (p - origin) * steps_per_unit; }
  /// The nearest grid point to a point within reach.
  GridPoint snap(Point p) const { return nearest(locate(p)); }
  Point to_user(GridPoint p) const { return origin + p.real() * step; }
  /// Relative to the origin.
  Vec2 to_vertex(GridPoint p) const {
    const auto unit = static_cast<float>(step);
    return {static_cast<float>(p.x) * unit, static_cast<float>(p.y) * unit};
  }
  double area(std::int64_t twice_area) const { return static_cast<double>(twice_area) * 0.5 * step * step; }

  static GridPoint nearest(Point steps) {
    // Shifted to be positive, where truncation rounds down.
    constexpr std::int32_t shift = 2 * grid_reach;
    return {static_cast<std::int32_t>(steps.x + (shift + 0.5)) - shift,
            static_cast<std::int32_t>(steps.y + (shift + 0.5)) - shift};
  }
};

}  // namespace hariko::exact
