// A stroke that is meshed while it is being drawn. See docs/strokes.md.
#pragma once

#include <span>

#include "hariko/stroke.h"

namespace hariko {

struct PenSample {
  Vec2 position;
  /// From 0 to 1. More counts as 1.
  float pressure = 1;
  /// In seconds, from any origin. Only width from speed uses it.
  double time = 0;
};

enum class WidthSource : std::uint8_t { constant, pressure, speed };

struct PenOptions {
  /// From 0, which keeps every sample as it is, to 1. Above 0, jitter is damped and the samples are
  /// joined by curves. The stroke still ends at its last sample.
  float smoothing = 0;
  WidthSource width_source = WidthSource::constant;
  /// The fraction of the style's width that is left at no pressure, or at endless speed.
  float min_width = 0.2F;
  /// The speed, in units a second, at which the stroke is halfway to its thinnest.
  float thinning_speed = 1000;
  /// Curves and a stretched texture span this length until the stroke ends and its own is known.
  float expected_length = 512;
};

/// Replaces `points` with those that a pen with these options makes of a recorded stroke.
Status pen_points(std::span<const PenSample> samples, const PenOptions& options, Buffer<StrokePoint>& points);

/// 1. `begin` a stroke.
/// 2. `add` its samples as they arrive, and upload `changes()` after each call.
/// 3. `end` it. The mesh is now, byte for byte, what `Brush::draw` makes of `pen_points`: append it
///    to a batch of finished strokes, and begin the next.
///
/// A bad sample changes nothing. After `out_of_memory` the samples are kept but the mesh is empty,
/// and the next call that succeeds draws it all again.
class Pen {
 public:
  static Result<Pen> create(const StrokeStyle& style, const PenOptions& options = {},
                            const MeshFormat& format = {}, const Allocator* allocator = nullptr);

  /// Empties the mesh, and keeps its memory.
  void begin();
  /// The cost follows what lies near the tip, not the stroke's length. `predicted` is where the pen is
  /// expected to go next: it is drawn now, and replaced by the next call.
  Status add(const PenSample& sample, std::span<const PenSample> predicted = {});
  /// Rewrites the mesh whole, now that the stroke's length and its knots are known.
  Status end();

  /// While a stroke that blends once is live, triangles that it has replaced are collapsed to points.
  const Mesh& mesh() const;
  /// What the last call wrote. The last page may also have shrunk or gone.
  std::span<const MeshChange> changes() const;

 private:
  Owned<class LiveStroke> stroke_;
  Mesh empty_;
};

}  // namespace hariko
