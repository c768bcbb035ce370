#include "polygon/shape_rings.h"

#include "core/trigonometry.h"

namespace hariko::exact {
namespace {

constexpr int most_sides = 65536;
constexpr std::size_t few_short_steps = 8;
constexpr Status too_many_points = past_limit("the shape has more than 8,388,608 points");

double& coordinate(Point& p, int axis) {
  return axis == 0 ? p.x : p.y;
}

/// The y at which the line through `a` and `b` meets `x`. The ends may be astronomically far off, so
/// they are scaled against overflow, and the intercept's cancellation is made exact (Kahan's
/// determinant). std::fma rounds once on every platform, in hardware or not.
double y_at(Point a, Point b, double x) {
  if (a.y == b.y) {
    return a.y;
  }
  int exponent = 0;
  std::frexp(std::max({std::abs(a.x), std::abs(a.y), std::abs(b.x), std::abs(b.y)}), &exponent);
  constexpr int safe_exponent = 500;
  const double scale = std::ldexp(1.0, safe_exponent - std::max(exponent, -safe_exponent));
  const Point p = a * scale;
  const Point q = b * scale;
  const double product = p.y * q.x;
  const double determinant = std::fma(p.x, q.y, -product) - std::fma(p.y, q.x, -product);
  const double y = (determinant + x * scale * (p.y - q.y)) / (p.x - q.x) / scale;
  return std::isnan(y) ? a.y : std::clamp(y, std::min(a.y, b.y), std::max(a.y, b.y));
}

}  // namespace

Point heading(Point from, Point to) {
  const Point half = to / 2 - from / 2;
  return half / std::max(std::abs(half.x), std::abs(half.y));
}

Status check_sides(int sides) {
  return sides >= 3 && sides <= most_sides ? Status{}
                                           : invalid_input("a round shape takes from 3 to 65,536 sides");
}

Status check_tolerance(double tolerance) {
  return tolerance >= 0 && std::isfinite(tolerance)
             ? Status{}
             : invalid_input("the tolerance is negative or not finite");
}

bool RingList::list(Buffer<Ring>& views) const {
  if (!views.resize(size())) {
    return false;
  }
  for (std::size_t i = 0; i < size(); ++i) {
    views[i] = (*this)[i];
  }
  return true;
}

ShapeRings::ShapeRings(const Allocator* allocator)
    : rings_(allocator), clipped_(allocator), circle_(allocator), snapped_(allocator) {}

Status ShapeRings::add_ring(Ring ring) {
  if (ring.size() > max_shape_points - rings_.points.size()) {
    return too_many_points;
  }
  HARIKO_GROW(rings_.points.append(ring) && rings_.close_ring());
  return {};
}

Status ShapeRings::prepare_circle(int sides) {
  if (circle_.size() != static_cast<std::size_t>(sides)) {
    HARIKO_GROW(circle_.resize(sides));
    for (int i = 0; i < sides; ++i) {
      circle_[i] = reproducible::direction(2 * pi * i / sides);
    }
  }
  return {};
}

/// The half circle from `centre + start`, counter-clockwise. Where a path goes on from it, by `turn` as a
/// cosine and sine, the next capsule covers all but its tip and the outside of the bend.
void ShapeRings::add_cap(Point centre, Point start, const std::optional<Point>& turn) {
  const std::size_t steps = (circle_.size() + 1) / 2;
  const auto is_outside = [&](std::size_t i) {
    return turn->y > 0 ? circle_[i - 1].x > turn->x : i + 1 == steps || -circle_[i + 1].x > turn->x;
  };
  for (std::size_t i = 0; i < steps; ++i) {
    if (!turn || i == 0 || i == steps / 2 || is_outside(i)) {
      rings_.points.push_reserved(centre + start * circle_[i].x + perpendicular(start) * circle_[i].y);
    }
  }
  rings_.points.push_reserved(centre - start);
}

/// From `path[first]` to the next point. It leaves out what the capsules before and after it cover.
Status ShapeRings::add_capsule(std::span<const Point> path, std::size_t first, double radius) {
  Buffer<Point>& points = rings_.points;
  HARIKO_GROW(points.reserve_more(circle_.size() + 3));
  const Point a = path[first];
  const Point b = path[std::min(first + 1, path.size() - 1)];
  if (a == b) {
    for (const Point corner : circle_) {
      points.push_reserved(a + corner * radius);
    }
  } else {
    if (radius > 0 &&
        radius < std::max({std::abs(a.x), std::abs(a.y), std::abs(b.x), std::abs(b.y)}) * 0x1p-52) {
      return past_limit("a path or capsule reaches so far that doubles cannot hold its width");
    }
    const Point along = heading(a, b);
    const Point right = perpendicular(along) * (-radius / length(along));
    std::optional<Point> turn;
    if (first + 2 < path.size() && path[first + 2] != b) {
      const Point next = heading(b, path[first + 2]);
      turn = Point{dot(along, next), cross(along, next)} / (length(along) * length(next));
    }
    add_cap(b, right, turn);
    if (first == 0) {
      add_cap(a, -right, {});
    } else {
      points.push_reserved(a - right);
      points.push_reserved(a + right);
    }
  }
  HARIKO_GROW(rings_.close_ring());
  return {};
}

Status ShapeRings::read_points(const Shape& shape) {
  switch (shape.kind) {
    case Shape::Kind::rings:
      for (const Ring ring : shape.rings) {
        HARIKO_TRY(add_ring(ring));
      }
      return {};
    case Shape::Kind::ring:
      return add_ring(shape.points);
    case Shape::Kind::box:
      return add_ring(std::array{shape.a, Point{shape.b.x, shape.a.y}, shape.b, Point{shape.a.x, shape.b.y}});
    case Shape::Kind::capsule:
    case Shape::Kind::path:
      break;
  }
  if (!(shape.radius >= 0) || !std::isfinite(shape.radius)) {
    return invalid_input("a radius or width is negative or not finite");
  }
  HARIKO_TRY(check_sides(shape.sides));
  HARIKO_TRY(prepare_circle(shape.sides));
  if (shape.kind == Shape::Kind::capsule) {
    return add_capsule(std::array{shape.a, shape.b}, 0, shape.radius);
  }
  const std::span<const Point> path = shape.points;
  if (path.size() > max_shape_points / (shape.sides + 3)) {
    return too_many_points;
  }
  std::size_t short_steps = 0;
  for (std::size_t i = path.size() == 1 ? 0 : 1; i < path.size(); ++i) {
    const std::size_t from = i == 0 ? 0 : i - 1;
    HARIKO_TRY(add_capsule(path, from, shape.radius));
    short_steps += length(path[i] - path[from]) < shape.radius / 2 ? 1 : 0;
  }
  heaped_ = short_steps > few_short_steps && shape.fill == FillRule::non_zero;
  return {};
}

Status ShapeRings::read(const Shape& shape) {
  rings_.clear();
  heaped_ = false;
  if (!is_finite(shape.transform)) {
    return invalid_input("the transform is not finite");
  }
  HARIKO_TRY(read_points(shape));
  const Affine map = shape.transform;
  Box box = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
  Point zero_if_finite;
  if (map.x_axis != Affine{}.x_axis || map.y_axis != Affine{}.y_axis || map.offset != Point{}) {
    std::transform(rings_.points.begin(), rings_.points.end(), rings_.points.begin(), map);
  }
  for (const Point point : rings_.points) {
    box.include(point);
    zero_if_finite = zero_if_finite + point * 0;
  }
  box_ = box;
  return zero_if_finite == Point{} ? Status{} : invalid_input("a point of the shape is not finite");
}

Status ShapeRings::clip_side(int axis, double at, bool keeps_low) {
  clipped_.clear();
  HARIKO_GROW(clipped_.points.reserve(2 * rings_.points.size()));
  const auto holds = [&](Point p) {
    return keeps_low ? coordinate(p, axis) <= at : coordinate(p, axis) >= at;
  };
  for (std::size_t i = 0; i < rings_.size(); ++i) {
    const Ring ring = rings_[i];
    for (std::size_t k = 0; k < ring.size(); ++k) {
      const Point a = ring[k == 0 ? ring.size() - 1 : k - 1];
      const Point b = ring[k];
      if (holds(a) != holds(b)) {
        clipped_.points.push_reserved(axis == 0 ? Point{at, y_at(a, b, at)}
                                                : Point{y_at({a.y, a.x}, {b.y, b.x}, at), at});
      }
      if (holds(b)) {
        clipped_.points.push_reserved(b);
      }
    }
    HARIKO_GROW(clipped_.close_ring());
  }
  std::swap(rings_, clipped_);
  return {};
}

Status ShapeRings::clip(const Box& bounds) {
  if (bounds.contains(box_.min) && bounds.contains(box_.max)) {
    return {};
  }
  HARIKO_TRY(clip_side(0, bounds.min.x, false));
  HARIKO_TRY(clip_side(0, bounds.max.x, true));
  HARIKO_TRY(clip_side(1, bounds.min.y, false));
  return clip_side(1, bounds.max.y, true);
}

Status ShapeRings::snap(const Grid& grid, Overlay& overlay, Buffer<Edge>& out, std::uint16_t flags) {
  const std::size_t first = out.size();
  for (std::size_t i = 0; i < rings_.size(); ++i) {
    const Ring ring = rings_[i];
    HARIKO_GROW(snapped_.resize(ring.size()));
    for (std::size_t k = 0; k < ring.size(); ++k) {
      snapped_[k] = grid.snap(ring[k]);
    }
    HARIKO_GROW(append_ring(snapped_.span(), out, flags));
  }
  return heaped_ ? overlay.unite_in_stages(out, first) : Status{};
}

}  // namespace hariko::exact
