// Strokes as hariko draws them, and as SVG defines them.
#pragma once

#include <gtest/gtest.h>

#include <cmath>

#include "core/runtime.h"
#include "hariko/stroke.h"
#include "support/coverage.h"

namespace hariko::testing {

template <class T = Vec2>
Mesh drawn(const std::vector<T>& points, const StrokeStyle& style, PathKind kind = PathKind::open,
           const MeshFormat& format = {}) {
  Mesh mesh(format);
  const Status status = Brush::create(style).value().draw(points, mesh, kind);
  EXPECT_TRUE(status) << status.message;
  EXPECT_EQ(count_faults(mesh), 0U);
  return mesh;
}

/// From `first` counter-clockwise by `angle`, about `centre`.
inline Ring sector(Point centre, Point first, double angle) {
  const int steps = 1 + static_cast<int>(angle * 8 * std::sqrt(length(first)));
  Ring ring = {centre};
  for (int step = 0; step <= steps; ++step) {
    const double turn = angle * step / steps;
    ring.push_back(centre + first * std::cos(turn) + perpendicular(first) * std::sin(turn));
  }
  return ring;
}

inline Ring true_join(Point corner, Point in, Point out, const StrokeStyle& style) {
  const double turn = std::atan2(cross(in, out), dot(in, out));
  const double half = style.width / 2.0;
  const Point first = perpendicular(turn > 0 ? -in : out) * half;
  const Point last = perpendicular(turn > 0 ? -out : in) * half;
  if (style.join == Join::round) {
    return sector(corner, first, std::abs(turn));
  }
  if (style.join == Join::miter && 1 <= style.miter_limit * std::cos(turn / 2)) {
    return {corner, corner + first, corner + (first + last) / (1 + dot(in, out)), corner + last};
  }
  return {corner, corner + first, corner + last};
}

/// A rectangle for each segment, a wedge for each join, and the caps.
inline TrueShape true_stroke(std::vector<Vec2> points, const StrokeStyle& style,
                             PathKind kind = PathKind::open) {
  points.erase(std::unique(points.begin(), points.end()), points.end());
  const bool closed = kind == PathKind::closed;
  if (closed) {
    points.insert(points.end(), {points[0], points[1]});
  }
  const double half = style.width / 2.0;
  const auto direction = [&](std::size_t i) {
    const Point step = widened(points[i + 1]) - widened(points[i]);
    return step / length(step);
  };
  const auto rectangle = [&](Point from, Point to, Point along) {
    const Point side = perpendicular(along) * half;
    return Ring{from - side, to - side, to + side, from + side};
  };
  TrueShape shape;
  for (std::size_t i = 0; i + 1 < points.size(); ++i) {
    shape.push_back({rectangle(widened(points[i]), widened(points[i + 1]), direction(i))});
    if (i > 0) {
      shape.push_back({true_join(widened(points[i]), direction(i - 1), direction(i), style)});
    }
  }
  for (const auto& [end, outward] : {std::pair(widened(points[0]), -direction(0)),
                                     std::pair(widened(points.back()), direction(points.size() - 2))}) {
    if (!closed && style.cap != Cap::butt) {
      shape.push_back({style.cap == Cap::round ? sector(end, -perpendicular(outward) * half, pi)
                                               : rectangle(end, end + outward * half, outward)});
    }
  }
  return shape;
}

}  // namespace hariko::testing
