#include "stroke/convex_piece.h"

#include <algorithm>

namespace hariko::stroke {
namespace {

bool reaches_into(std::span<const Point> piece, const HalfPlane& plane, double tolerance) {
  // Leaving early would cost more in mispredicted branches than it saves.
  double deepest = tolerance;
  for (const Point p : piece) {
    deepest = std::max(deepest, plane(p));
  }
  return deepest > tolerance;
}

}  // namespace

void PieceCutter::split(const HalfPlane& plane, double tolerance) {
  inside_.clear();
  outside_.clear();
  Point from = rest_.back();
  double from_height = plane(from);
  for (const Point to : rest_) {
    const double height = plane(to);
    if (std::min(from_height, height) < -tolerance && std::max(from_height, height) > tolerance) {
      const Point crossing = from + (to - from) * (from_height / (from_height - height));
      inside_.push_reserved(crossing);
      outside_.push_reserved(crossing);
    }
    if (height >= -tolerance) {
      inside_.push_reserved(to);
    }
    if (height <= tolerance) {
      outside_.push_reserved(to);
    }
    from = to;
    from_height = height;
  }
}

Cut PieceCutter::subtract(std::span<const Point> piece, std::span<const HalfPlane> planes, double tolerance,
                          Pieces& out) {
  const std::size_t start = out.size();
  const auto keep_whole = [&] {
    out.truncate(start);
    return out.push(piece) ? Cut::missed : Cut::out_of_memory;
  };
  for (const HalfPlane& plane : planes) {
    if (!reaches_into(piece, plane, tolerance)) {
      return keep_whole();
    }
  }
  if (!rest_.assign(piece)) {
    return Cut::out_of_memory;
  }
  for (const HalfPlane& plane : planes) {
    if (!reaches_into(rest_.span(), plane, tolerance)) {
      return keep_whole();
    }
    if (!reaches_into(rest_.span(), plane.flipped(), tolerance)) {
      continue;
    }
    if (!inside_.reserve(2 * rest_.size()) || !outside_.reserve(2 * rest_.size())) {
      return Cut::out_of_memory;
    }
    split(plane, tolerance);
    if (!out.push(outside_.span())) {
      return Cut::out_of_memory;
    }
    rest_.swap(inside_);
  }
  return Cut::made;
}

std::size_t next_ear(std::span<const Point> polygon, double tolerance) {
  const std::size_t count = polygon.size();
  const auto at = [&](std::size_t i) { return polygon[i < count ? i : i - count]; };
  std::size_t best = count;
  double shortest = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const Point before = at(i + count - 1);
    const Point diagonal = at(i + 1) - before;
    const double squared = dot(diagonal, diagonal);
    if (best < count && squared >= shortest) {
      continue;
    }
    const auto stands_off = [&](double area) {
      return area > 0 && area * area > tolerance * tolerance * squared;
    };
    // If the next corner is on the diagonal, so is all the rest, and its points would be lost.
    if (stands_off(cross(polygon[i] - before, diagonal)) &&
        (count == 3 || stands_off(cross(diagonal, at(i + 2) - before)))) {
      best = i;
      shortest = squared;
    }
  }
  return best;
}

}  // namespace hariko::stroke
