#include "model/animation.h"

#include <algorithm>

#include "core/trigonometry.h"

namespace hariko {
namespace {

/// Closer than this, two rotations are mixed along the chord: the arc's formula would divide by 0.
constexpr double nearly_parallel = 0.999999;

struct Mix {
  double from;
  double to;
};

/// Spherical weights that take the shorter way round.
Mix rotation_mix(const float* from, const float* to, double t) {
  double cosine = 0;
  for (int i = 0; i < 4; ++i) {
    cosine += static_cast<double>(from[i]) * to[i];
  }
  const double sign = cosine < 0 ? -1 : 1;
  if (cosine * sign > nearly_parallel) {
    return {1 - t, t * sign};
  }
  const double angle = reproducible::acos(cosine * sign);
  const double sine = reproducible::sin(angle);
  return {reproducible::sin((1 - t) * angle) / sine, sign * reproducible::sin(t * angle) / sine};
}

/// `from` and `to` point at two values, each between its in-tangent and its out-tangent.
void hermite(const float* from, const float* to, double t, double duration, std::span<float> value) {
  const float* leaving = from + value.size();
  const float* arriving = to - value.size();
  const double ease = t * t * (3 - 2 * t);
  const double leave = duration * t * (1 - t) * (1 - t);
  const double arrive = duration * t * t * (t - 1);
  for (std::size_t i = 0; i < value.size(); ++i) {
    value[i] =
        static_cast<float>((1 - ease) * from[i] + ease * to[i] + leave * leaving[i] + arrive * arriving[i]);
  }
}

}  // namespace

std::size_t property_width(Animated property, const ModelNode& node) {
  if (property == Animated::morph_weights) {
    return node.morph_weights.size();
  }
  return property == Animated::rotation ? 4 : 3;
}

void evaluate(const ModelChannel& channel, float seconds, std::span<float> value) {
  const bool spline = channel.interpolation == Interpolation::cubic_spline;
  const auto key_value = [&](std::size_t key) {
    return channel.values.data() + (spline ? 3 * key + 1 : key) * value.size();
  };
  const std::span<const float> times = channel.times;
  const std::size_t next = std::upper_bound(times.begin(), times.end(), seconds) - times.begin();
  const float* from = key_value(next == 0 ? 0 : next - 1);
  if (next == 0 || next == times.size() || channel.interpolation == Interpolation::step) {
    std::copy_n(from, value.size(), value.begin());
    return;
  }
  const float* to = key_value(next);
  const double duration = static_cast<double>(times[next]) - times[next - 1];
  const double t = (static_cast<double>(seconds) - times[next - 1]) / duration;
  if (spline) {
    hermite(from, to, t, duration, value);
    return;
  }
  const Mix mix = channel.property == Animated::rotation ? rotation_mix(from, to, t) : Mix{1 - t, t};
  for (std::size_t i = 0; i < value.size(); ++i) {
    value[i] = static_cast<float>(mix.from * from[i] + mix.to * to[i]);
  }
}

float ModelClip::start() const {
  float earliest = end();
  for (const ModelChannel& channel : channels) {
    earliest = channel.times.empty() ? earliest : std::min(earliest, channel.times.front());
  }
  return earliest;
}

float ModelClip::end() const {
  float latest = 0;
  for (const ModelChannel& channel : channels) {
    latest = channel.times.empty() ? latest : std::max(latest, channel.times.back());
  }
  return latest;
}

}  // namespace hariko
