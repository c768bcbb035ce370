#include "hariko/trail.h"
#include "polygon/ribs.h"

namespace hariko {
namespace {

/// The cosine of half the sharpest turn on the screen that keeps its full width.
constexpr float least_mitre_cosine = 0.5F;
constexpr float tiny = 1e-18F;

bool in_range(float value) {
  return std::abs(value) <= max_stroke_extent;
}

bool in_range(Vec3 point) {
  return in_range(point.x) && in_range(point.y) && in_range(point.z);
}

/// Zero for a vector too short to have a direction.
Vec3 unit(Vec3 vector) {
  const float size = length(vector);
  return size > tiny ? vector / size : Vec3{};
}

Vec3 towards(Vec4 eye, Vec3 from) {
  return unit(Vec3{eye.x, eye.y, eye.z} - from * eye.w);
}

Status validate(std::span<const RibbonPoint> points, const RibbonStyle& style, Vec4 eye) {
  if (points.size() > max_ribbon_points) {
    return past_limit("the ribbon has more than 32,000 points");
  }
  if (!(style.width >= 0) || !in_range({style.width, style.texture_rate, style.texture_offset})) {
    return invalid_input("the width must be from 0 to 1e9, and the texture's rate and offset within 1e9");
  }
  if (!in_range({eye.x, eye.y, eye.z}) || (eye.w != 0 && eye.w != 1) || eye == Vec4{}) {
    return invalid_input("the eye must be a position with w = 1, or a direction with w = 0");
  }
  for (std::uint32_t i = 0; i < points.size(); ++i) {
    if (!in_range(points[i].position) || !(points[i].width >= 0) ||
        !in_range(points[i].width * style.width)) {
      return invalid_input("a point is not finite, is beyond 1e9 or has a negative width", i);
    }
  }
  return {};
}

}  // namespace

/// The inside of a turn tighter than the width folds over, and is left out.
void Ribbon::add_triangle(std::size_t a, std::size_t b, std::size_t c, Vec4 eye) {
  const Vec3 corner = vertices_[a].position;
  if (dot(cross(vertices_[b].position - corner, vertices_[c].position - corner), towards(eye, corner)) > 0) {
    for (const std::size_t id : {a, format_.clockwise ? c : b, format_.clockwise ? b : c}) {
      indices_.push_reserved(static_cast<std::uint16_t>(id));
    }
  }
}

Status Ribbon::build(std::span<const RibbonPoint> points, const RibbonStyle& style, Vec4 eye) {
  HARIKO_TRY(validate(points, style, eye));
  HARIKO_GROW(kept_.reserve(points.size()) && vertices_.reserve(2 * points.size()) &&
              indices_.reserve(6 * points.size()));
  kept_.clear();
  vertices_.clear();
  indices_.clear();
  double total = 0;
  for (const RibbonPoint& point : points) {
    const float step = kept_.empty() ? 0 : length(point.position - kept_.back().position);
    if (kept_.empty() || step > tiny) {
      kept_.push_reserved(point);
      total += step;
    }
  }
  double distance = 0;
  Vec3 side;
  for (std::size_t i = 0; kept_.size() > 1 && i < kept_.size(); ++i) {
    const Vec3 centre = kept_[i].position;
    const Vec3 in = i > 0 ? centre - kept_[i - 1].position : Vec3{};
    const Vec3 out = i + 1 < kept_.size() ? kept_[i + 1].position - centre : Vec3{};
    const Vec3 in_left = unit(cross(towards(eye, centre), in));
    const Vec3 out_left = unit(cross(towards(eye, centre), out));
    // Where the ribbon doubles back or heads for the eye, it keeps the side that it had.
    if (const Vec3 left = unit(in_left + out_left); left != Vec3{}) {
      side = left / std::max({dot(left, in_left), dot(left, out_left), least_mitre_cosine});
    }
    distance += length(in);
    const auto u = static_cast<float>(style.texture_offset +
                                      distance * (style.texture_rate == 0 ? 1 / total : style.texture_rate));
    const Vec3 offset = side * (style.width * kept_[i].width / 2);
    const Color color = fringe::tinted(kept_[i].color, style.color);
    vertices_.push_reserved({centre + offset, color, {u, format_.flip_v ? 0.0F : 1.0F}});
    vertices_.push_reserved({centre - offset, color, {u, format_.flip_v ? 1.0F : 0.0F}});
    if (i > 0) {
      add_triangle(2 * i - 1, 2 * i + 1, 2 * i, eye);
      add_triangle(2 * i - 1, 2 * i, 2 * i - 2, eye);
    }
  }
  return {};
}

}  // namespace hariko
