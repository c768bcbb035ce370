// Colours in linear light, as shaders take them.
#pragma once

#include "hariko/vector.h"

namespace hariko::material {

/// Red, green, blue and straight alpha, from 0 to 1.
Vec4 linear(Color color);

/// The inverse of `linear`. Channels are clamped.
Color encoded(Vec4 linear_color);

constexpr Vec4 premultiplied(Vec4 color) {
  return {color.x * color.w, color.y * color.w, color.z * color.w, color.w};
}

}  // namespace hariko::material
