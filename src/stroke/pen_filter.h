// Turns a pen's samples into a stroke's points: smoothing, and width from pressure or speed.
#pragma once

#include "hariko/pen.h"

namespace hariko::stroke {

Status validate(const PenOptions& options);
Status validate(const PenSample& sample, std::size_t index);

/// It never takes back a point, and a copy is a saved state.
class PenFilter {
 public:
  PenFilter() = default;
  explicit PenFilter(const PenOptions& options) : options_(options) {}

  /// Appends the points that this sample settles.
  Status add(const PenSample& sample, Buffer<StrokePoint>& points);
  /// Appends the rest of the way to the last sample.
  Status finish(Buffer<StrokePoint>& points) const;

 private:
  float width_at(const PenSample& sample);

  PenOptions options_;
  bool started_ = false;
  Vec2 last_position_;
  /// The last sample that was later than the one before it.
  PenSample timed_sample_;
  float speed_ = 0;
  /// The smoothed stroke has reached `reached_`, heading for `control_`.
  StrokePoint reached_;
  StrokePoint control_;
};

}  // namespace hariko::stroke
