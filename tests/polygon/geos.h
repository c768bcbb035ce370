// GEOS, as the independent judge of regions.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "hariko/polygon.h"

struct GEOSGeom_t;

namespace hariko::testing {

using Points = std::vector<Point>;

/// Rings that own their points.
struct OwnedRings {
  std::vector<Points> points;

  /// Valid until the next call.
  Shape shape(FillRule fill = FillRule::even_odd) const {
    views.assign(points.begin(), points.end());
    return polygon(views, fill);
  }

  mutable std::vector<Ring> views;
};

class Geos {
 public:
  /// Empty.
  Geos();
  /// What any rings cover: GEOS nodes them into faces, and each face is kept by its winding number.
  static Geos filled(const std::vector<Points>& rings, FillRule fill);
  /// The islands as they stand, with no repair, measured from `origin`.
  static Geos of(std::span<const Island> islands, Point origin = {});
  static Geos of(Ring ring);
  static Geos line(Ring points);
  static Geos point(Point p);
  static Geos union_of(const std::vector<Geos>& parts);

  Geos combine(Boolean operation, const Geos& other) const;
  /// Round joins, or mitred ones when `miter_limit` is above 1.
  Geos buffer(double distance, int sides, double miter_limit = 0) const;
  Geos boundary() const;

  /// Empty when valid.
  std::string invalidity() const;
  double area() const;
  double length() const;
  Point centroid() const;
  std::size_t polygon_count() const;
  double distance(const Geos& other) const;
  /// The area that only one of the two covers.
  double mismatch(const Geos& other) const;

 private:
  explicit Geos(GEOSGeom_t* geometry);

  std::shared_ptr<GEOSGeom_t> geometry_;
};

}  // namespace hariko::testing
