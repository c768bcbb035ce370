#include "stroke/pen_filter.h"

#include <algorithm>

#include "polygon/fringe.h"
#include "stroke/shaper.h"

namespace hariko {
namespace stroke {
namespace {

/// At full smoothing, the share of the way to a sample that the stroke does not go.
constexpr float most_lag = 0.8F;
/// Speed is averaged over about this many seconds.
constexpr double speed_memory = 0.04;
constexpr int most_curve_pieces = 12;
/// One piece of a curve turns by about 7 degrees at most.
constexpr float pieces_per_radian = 8;

StrokePoint towards(const StrokePoint& from, const StrokePoint& to, float fraction) {
  return {from.position + (to.position - from.position) * fraction,
          from.width + (to.width - from.width) * fraction};
}

/// Appends a quadratic Bézier curve, less its start.
Status add_curve(const StrokePoint& from, const StrokePoint& control, const StrokePoint& to,
                 Buffer<StrokePoint>& points) {
  const Vec2 in = fringe::edge_between(from.position, control.position).direction;
  const Vec2 out = fringe::edge_between(control.position, to.position).direction;
  const float turn = in == Vec2{} ? 0 : length(out - in);
  const int pieces = std::min(1 + static_cast<int>(turn * pieces_per_radian), most_curve_pieces);
  HARIKO_GROW(points.reserve_more(pieces));
  for (int piece = 1; piece < pieces; ++piece) {
    const float at = static_cast<float>(piece) / static_cast<float>(pieces);
    points.push_reserved(towards(towards(from, control, at), towards(control, to, at), at));
  }
  points.push_reserved(to);
  return {};
}

}  // namespace

Status validate(const PenOptions& options) {
  if (!(options.smoothing >= 0 && options.smoothing <= 1)) {
    return invalid_input("smoothing must be from 0 to 1");
  }
  if (!(options.min_width >= 0 && options.min_width <= 1)) {
    return invalid_input("the least width must be a fraction from 0 to 1");
  }
  const auto is_positive = [](float value) { return value > 0 && value <= max_stroke_extent; };
  if (!is_positive(options.thinning_speed) || !is_positive(options.expected_length)) {
    return invalid_input("the thinning speed and the expected length must be above 0, and at most 1e9");
  }
  return options.width_source > WidthSource::speed ? invalid_input("the width source is unknown") : Status{};
}

Status validate(const PenSample& sample, std::size_t index) {
  HARIKO_TRY(validate_position(sample.position, index));
  if (sample.pressure < 0 || !std::isfinite(sample.pressure) || !std::isfinite(sample.time)) {
    return invalid_input(
        sample.pressure < 0 ? "the pressure is negative" : "a pressure or time is not finite",
        static_cast<std::uint32_t>(index));
  }
  return {};
}

float PenFilter::width_at(const PenSample& sample) {
  float fullness = std::min(sample.pressure, 1.0F);
  if (options_.width_source == WidthSource::constant) {
    return 1;
  }
  if (options_.width_source == WidthSource::speed) {
    if (const double elapsed = sample.time - timed_sample_.time; started_ && elapsed > 0) {
      const double distance = distance_between(timed_sample_.position, sample.position);
      speed_ = static_cast<float>((speed_ * speed_memory + distance) / (speed_memory + elapsed));
    }
    if (!started_ || sample.time != timed_sample_.time) {
      timed_sample_ = sample;
    }
    fullness = options_.thinning_speed / (options_.thinning_speed + speed_);
  }
  return options_.min_width + (1 - options_.min_width) * fullness;
}

Status PenFilter::add(const PenSample& sample, Buffer<StrokePoint>& points) {
  const StrokePoint raw = {sample.position, width_at(sample)};
  if (!started_ || options_.smoothing == 0) {
    HARIKO_GROW(points.push(raw));
    reached_ = control_ = raw;
  } else if (sample.position != last_position_) {
    const StrokePoint damped = towards(control_, raw, 1 - most_lag * options_.smoothing);
    const StrokePoint middle = towards(control_, damped, 0.5F);
    HARIKO_TRY(add_curve(reached_, control_, middle, points));
    reached_ = middle;
    control_ = damped;
  }
  started_ = true;
  last_position_ = sample.position;
  return {};
}

Status PenFilter::finish(Buffer<StrokePoint>& points) const {
  if (reached_.position == last_position_) {
    return {};
  }
  return add_curve(reached_, control_, {last_position_, control_.width}, points);
}

}  // namespace stroke

Status pen_points(std::span<const PenSample> samples, const PenOptions& options,
                  Buffer<StrokePoint>& points) {
  HARIKO_TRY(stroke::validate(options));
  for (std::size_t i = 0; i < samples.size(); ++i) {
    HARIKO_TRY(stroke::validate(samples[i], i));
  }
  points.clear();
  stroke::PenFilter filter(options);
  for (const PenSample& sample : samples) {
    HARIKO_TRY(filter.add(sample, points));
  }
  return filter.finish(points);
}

}  // namespace hariko
