// The steps in which round joins and caps turn.
#pragma once

#include <algorithm>

#include "core/runtime.h"

namespace hariko::stroke {

/// A half turn is made in at most this many steps.
inline constexpr std::size_t most_arc_steps = 64;

class Arc {
 public:
  Arc() = default;
  /// For a fringe that runs from `core` to `rim`, with chords that stray by up to `tolerance`.
  Arc(float core, float rim, float tolerance) {
    // 1 - cos(step / 2) for a half turn in `most_arc_steps` and in 4 steps.
    constexpr float finest_sag = 0.00032F;
    constexpr float coarsest_sag = 0.0761F;
    const float wanted_sag = tolerance / std::max(rim, 1e-20F);
    const float sag = std::clamp(wanted_sag, finest_sag, coarsest_sag);
    cosine_ = 2 * (1 - sag) * (1 - sag) - 1;
    sine_ = std::sqrt(1 - cosine_ * cosine_);
    // Chords lie inside their circle, by two thirds of the sag on average. The fringe already adds
    // about that much to a small one.
    bulge_ = std::max(sag * (core + rim) / 3 - wanted_sag * (rim - core), 0.0F);
  }

  /// How far outside the circle the points go, so that their chords keep its area.
  float bulge() const { return bulge_; }

  /// Counter-clockwise, less its ends.
  template <class Visit>
  void for_each_ray(Vec2 from, Vec2 to, Visit visit) const {
    const float cosine = cosine_;
    const float sine = sine_;
    const float last_cosine = cosine - (1 - cosine) / 2;
    for (std::size_t step = 0; dot(from, to) < last_cosine && step < most_arc_steps; ++step) {
      from = from * cosine + perpendicular(from) * sine;
      visit(from);
    }
  }

 private:
  float cosine_ = 0;
  float sine_ = 0;
  float bulge_ = 0;
};

}  // namespace hariko::stroke
