// Ready-made frames.
#include <algorithm>
#include <array>

#include "core/trigonometry.h"
#include "hariko/frame.h"

namespace hariko {
namespace {

/// How far a round corner's chords may stray from it, in units.
constexpr double corner_tolerance = 0.05;
constexpr int most_corner_steps = 64;
constexpr float chamfer_slope = 0.41421356F;  // tan(22.5 degrees)

bool is_length(float value) {
  return value >= 0 && value <= max_frame_extent;
}

/// The corner size of a box's inner edge.
float inner_corner_of(const BoxFrame& box) {
  const bool round = box.corner_style == CornerStyle::round;
  return std::max(box.corner - box.thickness * (round ? 1 : 1 - chamfer_slope), 0.0F);
}

/// The pairs of a box, counter-clockwise from the end of its bottom side.
Status add_box(const BoxFrame& box, Buffer<FramePair>& pairs) {
  if (!is_length(box.thickness) || !is_length(box.corner)) {
    return invalid_input("the thickness and the corner size must be from 0 to 1e9");
  }
  const bool round = box.corner_style == CornerStyle::round;
  const double wanted = std::ceil(pi / 2 * std::sqrt(box.corner / (8 * corner_tolerance)));
  const int steps =
      box.corner == 0 ? 0 : (round ? static_cast<int>(std::min<double>(wanted, most_corner_steps)) : 1);
  const float inner_corner = inner_corner_of(box);
  constexpr std::array<Vec2, 4> anchors = {{{1, 0}, {1, 1}, {0, 1}, {0, 0}}};
  Vec2 first_ray = {0, -1};
  for (const Vec2 anchor : anchors) {
    const Vec2 inward = Vec2{1, 1} - anchor * 2;
    for (int step = 0; step <= steps; ++step) {
      const Point turn = step == steps ? Point{0, 1} : reproducible::direction(pi / 2 * step / steps);
      const Vec2 ray =
          first_ray * static_cast<float>(turn.x) + perpendicular(first_ray) * static_cast<float>(turn.y);
      HARIKO_GROW(pairs.push({anchor, anchor, (inward + ray) * box.corner,
                              inward * box.thickness + (inward + ray) * inner_corner}));
    }
    first_ray = perpendicular(first_ray);
  }
  return {};
}

Result<Frame> with_thickness(const Buffer<FramePair>& pairs, float thickness, Vec2 min_size = {}) {
  if (thickness == 0) {
    return invalid_input("the thickness must be above 0");
  }
  return Frame::create({pairs.span(), true, thickness, min_size}, pairs.allocator());
}

}  // namespace

Result<Frame> box_frame(const BoxFrame& box, const Allocator* allocator) {
  Buffer<FramePair> pairs(allocator);
  HARIKO_TRY(add_box(box, pairs));
  const float side = 2 * (box.thickness + inner_corner_of(box));
  return Frame::create({.pairs = pairs.span(), .min_size = {side, side}}, allocator);
}

Result<Frame> skewed_frame(float skew, float thickness, const Allocator* allocator) {
  if (!(std::abs(skew) < 1)) {
    return invalid_input("the skew must be between -1 and 1");
  }
  const float top = std::max(skew, 0.0F);
  const float bottom = std::max(-skew, 0.0F);
  const std::array<Vec2, 4> corners = {{{bottom, 0}, {1 - top, 0}, {1 - bottom, 1}, {top, 1}}};
  return polygon_frame(corners, thickness, allocator);
}

Result<Frame> polygon_frame(std::span<const Vec2> corners, float thickness, const Allocator* allocator) {
  if (corners.size() < 3) {
    return invalid_input("a polygon needs at least three corners");
  }
  Buffer<FramePair> pairs(allocator);
  for (const Vec2 corner : corners) {
    HARIKO_GROW(pairs.push({corner, corner}));
  }
  return with_thickness(pairs, thickness);
}

Result<Frame> balloon_frame(const BalloonFrame& balloon, const Allocator* allocator) {
  if (!(balloon.tail_at > 0 && balloon.tail_at < 1 && balloon.tail_width > 0 && balloon.tail_tip.y < 0)) {
    return invalid_input("the tail must leave the bottom side between 0 and 1, have a width, and point down");
  }
  if (!std::isfinite(balloon.radius)) {
    return invalid_input("the balloon's radius is not finite");
  }
  Buffer<FramePair> pairs(allocator);
  // A little over the thickness leaves the inner edge a corner of its own to go round.
  const float radius = std::max(balloon.radius, 1.25F * balloon.thickness);
  HARIKO_TRY(add_box({balloon.thickness, radius}, pairs));
  const Vec2 anchor = {balloon.tail_at, 0};
  const Vec2 half_base = {balloon.tail_width / 2, 0};
  for (const Vec2 offset : {-half_base, balloon.tail_tip, half_base}) {
    HARIKO_GROW(pairs.push({anchor, anchor, offset, offset}));
  }
  // The tail's mitre needs a straight stretch between it and the corner.
  const float beside_tail = half_base.x + balloon.thickness + radius;
  return with_thickness(pairs, balloon.thickness,
                        {beside_tail / std::min(balloon.tail_at, 1 - balloon.tail_at), 2 * radius});
}

}  // namespace hariko
