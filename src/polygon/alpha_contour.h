// Traces the edge of an image's solid pixels.
#pragma once

#include "hariko/image.h"
#include "polygon/shape_rings.h"

namespace hariko::exact {

/// Replaces `out` with rings that have the solid on their left, in pixels from the bottom left
/// corner. Marching squares over the pixel centres; pixels that touch only diagonally are apart.
Status trace_alpha(const ImageView& image, std::uint8_t threshold, RingList& out);

}  // namespace hariko::exact
