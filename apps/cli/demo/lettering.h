// A single-line font of capitals, digits and a little punctuation, drawn with strokes.
#pragma once

#include <string_view>

#include "io/flat_mesh.h"

namespace hariko::demo {

struct Lettering {
  /// Of a capital's centre line.
  float height = 16;
  Color color;
  /// The stroke's width, as a fraction of the height.
  float weight = 0.14F;
  /// How far the top leans right, as a fraction of the height.
  float slant = 0;
  /// 0 starts the text at its position, 0.5 centres it there, and 1 ends it there.
  float align = 0;
};

float text_width(std::string_view text, float height);

/// `position` is on the baseline, with y up. Small letters are drawn as capitals, and characters that
/// the font lacks as spaces.
void add_text(io::FlatMesh& mesh, std::string_view text, Vec2 position, const Lettering& lettering);

}  // namespace hariko::demo
