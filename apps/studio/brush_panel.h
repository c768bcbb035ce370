// The controls for every option of a brush.
#pragma once

#include "studio/drawing.h"

namespace hariko::studio {

/// `pressure` stands in for a tablet's. Returns whether the user asked for another texture.
bool show_brush(BrushSettings& brush, float& pressure);

}  // namespace hariko::studio
