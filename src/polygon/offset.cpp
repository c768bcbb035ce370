#include "polygon/offset.h"

#include "core/trigonometry.h"

namespace hariko::exact {
namespace {

/// `in` and `out` are unit directions.
struct Corner {
  Point point;
  Point in;
  Point out;
  double shorter_edge;
};

/// Appends the way round the outside of a corner, between the two offset edges.
void add_join(const Corner& corner, double distance, const OffsetOptions& options, Buffer<Point>& points) {
  const Point first = perpendicular(corner.in) * -distance;
  const Point last = perpendicular(corner.out) * -distance;
  const double angle = reproducible::atan2(cross(corner.in, corner.out), dot(corner.in, corner.out));
  if (options.miter_limit <= 1) {
    const int steps = static_cast<int>(std::ceil(std::abs(angle) * options.sides / (2 * pi) - 1e-6));
    for (int i = 0; i < steps; ++i) {
      const Point turned = reproducible::direction(angle * i / steps);
      points.push_reserved(corner.point + first * turned.x + perpendicular(first) * turned.y);
    }
    points.push_reserved(corner.point + last);
    return;
  }
  // Each offset edge runs on until it meets the other, or the limit.
  const Point half = reproducible::direction(std::abs(angle) / 2);
  if (half.x * options.miter_limit >= 1) {
    points.push_reserved(corner.point + (first + last) / (2 * half.x * half.x));
    return;
  }
  const double run = std::abs(distance) * (options.miter_limit - half.x) / half.y;
  points.push_reserved(corner.point + first + corner.in * run);
  points.push_reserved(corner.point + last - corner.out * run);
}

void add_corner(const Corner& corner, double distance, const OffsetOptions& options, Buffer<Point>& points) {
  const double sine = cross(corner.in, corner.out);
  const double cosine = dot(corner.in, corner.out);
  const Point first = perpendicular(corner.in) * -distance;
  const Point last = perpendicular(corner.out) * -distance;
  if (sine * distance > 0) {
    add_join(corner, distance, options, points);
  } else if (cosine > 0 && 2 * std::abs(distance * sine) < corner.shorter_edge) {
    // The offset edges cross well within their lengths, so the loop through the corner is not needed.
    points.push_reserved(corner.point + (first + last) / (1 + cosine));
  } else {
    points.push_reserved(corner.point + first);
    points.push_reserved(corner.point);
    points.push_reserved(corner.point + last);
  }
}

}  // namespace

Status raw_offset(std::span<const Ring> rings, double distance, const OffsetOptions& options, RingList& out) {
  if (!std::isfinite(distance) || !std::isfinite(options.miter_limit)) {
    return invalid_input("the offset distance or mitre limit is not finite");
  }
  HARIKO_TRY(check_sides(options.sides));
  out.clear();
  for (const Ring ring : rings) {
    for (std::size_t i = 0; i < ring.size(); ++i) {
      const Point in = ring[i] - ring[(i == 0 ? ring.size() : i) - 1];
      const Point leaving = ring[i + 1 == ring.size() ? 0 : i + 1] - ring[i];
      if (out.points.size() > max_shape_points) {
        return past_limit("the offset shape has more than 8,388,608 points");
      }
      HARIKO_GROW(out.points.reserve_more(options.sides + 3));
      add_corner({ring[i], in / length(in), leaving / length(leaving), std::min(length(in), length(leaving))},
                 distance, options, out.points);
    }
    HARIKO_GROW(out.close_ring());
  }
  return {};
}

}  // namespace hariko::exact
