// Splits a stroke's points into coordinates, checking them and leaving out repeats on the way.
#include "polygon/rib_kernel.h"
#include "stroke/kernel.h"

namespace hariko::HARIKO_ISA {
namespace {

using stroke::Gathered;

template <class Combine>
float fold(Lanes values, float start, Combine combine) {
  std::array<float, lanes> each;
  values.store_unaligned(each.data());
  for (const float value : each) {
    start = combine(start, value);
  }
  return start;
}

}  // namespace

Gathered gather_points(std::span<const Vec2> points, float repeat_distance, float* x, float* y) {
  const float repeat = repeat_distance * repeat_distance;
  const auto size_of = [](auto point) {
    using std::abs;
    using std::max;
    return max(abs(point.x), abs(point.y));
  };
  constexpr float longest = 8 * max_stroke_extent * max_stroke_extent;
  Vec2 kept = points[0];
  if (!is_finite(kept)) {
    return {};
  }
  x[0] = kept.x;
  y[0] = kept.y;
  Gathered result = {1, size_of(kept), longest};
  Lanes magnitudes(0);
  Lanes shortest(longest);
  for (std::size_t i = 1; i < points.size();) {
    for (bool in_step = kept == points[i - 1]; in_step && i + lanes <= points.size(); i += lanes) {
      const Vectors next = load(&points[i]);
      // In no particular order of lanes.
      const auto squares_at = [&](std::ptrdiff_t offset) {
        const float* floats = &points[i].x + offset;
        const Lanes stride = load(floats) - load(floats - 2);
        return stride * stride;
      };
      const Lanes squared = evens(squares_at(0), squares_at(lanes)) + odds(squares_at(0), squares_at(lanes));
      // A NaN fails this test, like a repeat. An infinity shows in the magnitude.
      if (!xsimd::all(squared > Lanes(repeat))) {
        break;
      }
      next.x.store_unaligned(x + result.count);
      next.y.store_unaligned(y + result.count);
      magnitudes = xsimd::max(magnitudes, size_of(next));
      shortest = xsimd::min(shortest, squared);
      result.count += lanes;
    }
    kept = {x[result.count - 1], y[result.count - 1]};
    for (const std::size_t stop = std::min<std::size_t>(i + lanes, points.size()); i < stop; ++i) {
      const float squared = dot(points[i] - kept, points[i] - kept);
      if (squared > repeat) {
        kept = points[i];
        x[result.count] = kept.x;
        y[result.count++] = kept.y;
        result.magnitude = std::max(result.magnitude, size_of(kept));
        result.shortest_squared = std::min(result.shortest_squared, squared);
      } else if (std::isnan(squared)) {
        return {};
      }
    }
  }
  if (points.size() > lanes) {
    result.magnitude = fold(magnitudes, result.magnitude, [](float a, float b) { return std::max(a, b); });
    result.shortest_squared =
        fold(shortest, result.shortest_squared, [](float a, float b) { return std::min(a, b); });
  }
  return result.magnitude <= max_stroke_extent ? result : Gathered{};
}

}  // namespace hariko::HARIKO_ISA
