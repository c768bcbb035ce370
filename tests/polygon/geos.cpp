#include "polygon/geos.h"

#include <geos_c.h>

#include <stdexcept>

namespace hariko::testing {
namespace {

void start_geos() {
  static const bool started = (initGEOS(nullptr, nullptr), true);
  static_cast<void>(started);
}

GEOSCoordSequence* sequence(Ring points, bool closed, Point origin = {}) {
  start_geos();
  const auto count = static_cast<unsigned>(points.size() + (closed ? 1 : 0));
  GEOSCoordSequence* made = GEOSCoordSeq_create(count, 2);
  for (unsigned i = 0; i < count; ++i) {
    const Point p = points[i % points.size()] - origin;
    GEOSCoordSeq_setXY(made, i, p.x, p.y);
  }
  return made;
}

GEOSGeometry* polygon_of(std::span<const Ring> rings, Point origin = {}) {
  std::vector<GEOSGeometry*> made;
  for (const Ring ring : rings) {
    made.push_back(GEOSGeom_createLinearRing(sequence(ring, true, origin)));
  }
  return GEOSGeom_createPolygon(made[0], made.data() + 1, made.size() - 1);
}

GEOSGeometry* collection(int type, std::vector<GEOSGeometry*> parts) {
  start_geos();
  return GEOSGeom_createCollection(type, parts.data(), parts.size());
}

Point coordinates(GEOSGeometry* point) {
  Point p;
  GEOSGeomGetX(point, &p.x);
  GEOSGeomGetY(point, &p.y);
  GEOSGeom_destroy(point);
  return p;
}

int winding_number(const std::vector<Points>& rings, Point p) {
  int winding = 0;
  for (const Points& ring : rings) {
    for (std::size_t i = 0; i < ring.size(); ++i) {
      const Point a = ring[i];
      const Point b = ring[i + 1 == ring.size() ? 0 : i + 1];
      if ((a.y <= p.y) != (b.y <= p.y) && a.x + (p.y - a.y) / (b.y - a.y) * (b.x - a.x) > p.x) {
        winding += b.y > a.y ? 1 : -1;
      }
    }
  }
  return winding;
}

}  // namespace

Geos::Geos() : Geos(collection(GEOS_MULTIPOLYGON, {})) {}

Geos::Geos(GEOSGeometry* geometry) : geometry_(geometry, GEOSGeom_destroy) {
  if (geometry == nullptr) {
    throw std::runtime_error("GEOS refused");
  }
}

Geos Geos::filled(const std::vector<Points>& rings, FillRule fill) {
  std::vector<GEOSGeometry*> lines;
  for (const Points& ring : rings) {
    if (ring.size() > 2) {
      lines.push_back(GEOSGeom_createLineString(sequence(ring, true)));
    }
  }
  const Geos noded(GEOSUnaryUnion(Geos(collection(GEOS_MULTILINESTRING, lines)).geometry_.get()));
  const GEOSGeometry* input = noded.geometry_.get();
  const Geos faces(GEOSPolygonize(&input, 1));
  std::vector<Geos> kept;
  for (int i = 0; i < GEOSGetNumGeometries(faces.geometry_.get()); ++i) {
    const GEOSGeometry* face = GEOSGetGeometryN(faces.geometry_.get(), i);
    const int winding = winding_number(rings, coordinates(GEOSPointOnSurface(face)));
    if (fill == FillRule::even_odd ? winding % 2 != 0 : winding != 0) {
      kept.push_back(Geos(GEOSGeom_clone(face)));
    }
  }
  return union_of(kept);
}

Geos Geos::union_of(const std::vector<Geos>& parts) {
  std::vector<GEOSGeometry*> copies;
  copies.reserve(parts.size());
  for (const Geos& part : parts) {
    copies.push_back(GEOSGeom_clone(part.geometry_.get()));
  }
  return parts.empty()
             ? Geos()
             : Geos(GEOSUnaryUnion(Geos(collection(GEOS_GEOMETRYCOLLECTION, copies)).geometry_.get()));
}

Geos Geos::of(std::span<const Island> islands, Point origin) {
  std::vector<GEOSGeometry*> polygons;
  for (const Island& island : islands) {
    polygons.push_back(polygon_of(island.rings, origin));
  }
  return Geos(collection(GEOS_MULTIPOLYGON, polygons));
}

Geos Geos::of(Ring ring) {
  return Geos(polygon_of({&ring, 1}));
}

Geos Geos::line(Ring points) {
  return Geos(GEOSGeom_createLineString(sequence(points, false)));
}

Geos Geos::point(Point p) {
  return Geos(GEOSGeom_createPoint(sequence({&p, 1}, false)));
}

Geos Geos::combine(Boolean operation, const Geos& other) const {
  constexpr std::array operations = {GEOSUnion, GEOSIntersection, GEOSDifference, GEOSSymDifference};
  const Geos result(
      operations.at(static_cast<std::size_t>(operation))(geometry_.get(), other.geometry_.get()));
  // An intersection also holds the lines and points at which the two only touch.
  std::vector<GEOSGeometry*> polygons;
  for (int i = 0; i < GEOSGetNumGeometries(result.geometry_.get()); ++i) {
    const GEOSGeometry* part = GEOSGetGeometryN(result.geometry_.get(), i);
    if (GEOSGeomTypeId(part) == GEOS_POLYGON && GEOSisEmpty(part) == 0) {
      polygons.push_back(GEOSGeom_clone(part));
    }
  }
  return Geos(collection(GEOS_MULTIPOLYGON, polygons));
}

Geos Geos::buffer(double distance, int sides, double miter_limit) const {
  const int join = miter_limit > 1 ? GEOSBUF_JOIN_MITRE : GEOSBUF_JOIN_ROUND;
  return Geos(
      GEOSBufferWithStyle(geometry_.get(), distance, sides / 4, GEOSBUF_CAP_ROUND, join, miter_limit));
}

Geos Geos::boundary() const {
  return Geos(GEOSBoundary(geometry_.get()));
}

std::string Geos::invalidity() const {
  char* reason = GEOSisValidReason(geometry_.get());
  const std::string text = reason;
  GEOSFree(reason);
  return text == "Valid Geometry" ? "" : text;
}

double Geos::area() const {
  double value = 0;
  GEOSArea(geometry_.get(), &value);
  return value;
}

double Geos::length() const {
  double value = 0;
  GEOSLength(geometry_.get(), &value);
  return value;
}

Point Geos::centroid() const {
  return coordinates(GEOSGetCentroid(geometry_.get()));
}

std::size_t Geos::polygon_count() const {
  return GEOSisEmpty(geometry_.get()) != 0 ? 0 : GEOSGetNumGeometries(geometry_.get());
}

double Geos::distance(const Geos& other) const {
  double value = 0;
  GEOSDistance(geometry_.get(), other.geometry_.get(), &value);
  return value;
}

double Geos::mismatch(const Geos& other) const {
  return combine(Boolean::exclusive_or, other).area();
}

}  // namespace hariko::testing
