// The pen screen's document: strokes as they were drawn, each with its brush. docs/studio.md has the format.
#pragma once

#include <array>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "hariko/pen.h"
#include "io/flat_mesh.h"

namespace hariko::studio {

/// A style with the lists that it views.
struct BrushSettings {
  StrokeStyle style;
  PenOptions pen;
  std::vector<WidthKey> width_curve;
  std::vector<ColorKey> color_curve;
  std::vector<float> dashes;
  bool closed = false;

  /// Valid until the lists change.
  StrokeStyle full_style() const;
};

struct Stroke {
  BrushSettings brush;
  std::vector<PenSample> samples;

  /// Appends its triangles. Throws io::FileError, naming `file`.
  void draw(io::FlatMesh& flat, const std::string& file) const;
};

/// Shared, so that a step of history costs a pointer a stroke.
using Strokes = std::vector<std::shared_ptr<const Stroke>>;

struct Drawing {
  Strokes strokes;
  /// The image of every textured stroke. Empty for the built-in bristles.
  std::string texture;
};

enum class Preset { ink, dry_brush, marker, ribbon, dots };

BrushSettings preset_brush(Preset preset);
Drawing sample_drawing();

}  // namespace hariko::studio
