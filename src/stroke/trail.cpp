#include "hariko/trail.h"

#include "polygon/ribs.h"

namespace hariko {

Result<Trail> Trail::create(const TrailOptions& options, const Allocator* allocator) {
  if (options.capacity < 2 || options.capacity > max_ribbon_points) {
    return invalid_input("a trail's capacity must be from 2 to 32,000");
  }
  if (!(options.lifetime > 0 && options.spacing >= 0 && options.final_width >= 0 &&
        options.final_width <= max_stroke_extent)) {
    return invalid_input("a trail's lifetime must be above 0, and its spacing and final width at least 0");
  }
  Trail trail;
  trail.options_ = options;
  trail.visits_ = Buffer<Visit>(allocator);
  trail.points_ = Buffer<RibbonPoint>(allocator);
  trail.flat_points_ = Buffer<StrokePoint>(allocator);
  HARIKO_GROW(trail.visits_.assign(options.capacity, {}) && trail.points_.reserve(options.capacity) &&
              trail.flat_points_.reserve(options.capacity));
  return trail;
}

Status Trail::move_to(Vec3 position, double time) {
  if (visits_.empty()) {
    return invalid_input("the trail was not made by a successful Trail::create");
  }
  if (!is_finite(position) || !std::isfinite(time)) {
    return invalid_input("the position or the time is not finite");
  }
  if (count_ > 0 && time < visit(0).time) {
    return invalid_input("the time is earlier than the last");
  }
  if (count_ < 2 || length(visit(0).position - visit(1).position) > options_.spacing) {
    head_ = (head_ + 1) % visits_.size();
    count_ = std::min(count_ + 1, visits_.size());
  }
  visit(0) = {position, time};
  return {};
}

std::span<const RibbonPoint> Trail::points(double now) {
  const auto age_of = [&](std::size_t back) {
    return std::max((now - visit(back).time) / options_.lifetime, 0.0);
  };
  const auto add = [&](Vec3 position, double age) {
    const auto fraction = static_cast<float>(age);
    points_.push_reserved({position, 1 + (options_.final_width - 1) * fraction,
                           fringe::blend({}, options_.final_color, fraction)});
  };
  points_.clear();
  std::size_t back = 0;
  for (; back < count_ && age_of(back) < 1; ++back) {
    add(visit(back).position, age_of(back));
  }
  // The tail shrinks smoothly along its last segment.
  if (back > 0 && back < count_) {
    const auto left = static_cast<float>((1 - age_of(back - 1)) / (age_of(back) - age_of(back - 1)));
    add(visit(back - 1).position + (visit(back).position - visit(back - 1).position) * left, 1);
  }
  return points_.span();
}

std::span<const StrokePoint> Trail::flat_points(double now) {
  flat_points_.clear();
  for (const RibbonPoint& point : points(now)) {
    flat_points_.push_reserved({{point.position.x, point.position.y}, point.width, point.color});
  }
  return flat_points_.span();
}

}  // namespace hariko
