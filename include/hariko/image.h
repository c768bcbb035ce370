// Pixels that the caller owns.
#pragma once

#include <cstddef>

#include "hariko/status.h"
#include "hariko/vector.h"

namespace hariko {

/// The longest side of any image that hariko takes or makes.
inline constexpr int max_image_side = 16384;

/// RGBA8 with straight alpha. `pixels` is the top left pixel.
struct ImageView {
  const Color* pixels = nullptr;
  int width = 0;
  int height = 0;
  /// Pixels from a row to the one below it: 0 for `width`, negative for rows stored bottom first.
  std::ptrdiff_t stride = 0;

  /// Row 0 is the top one.
  const Color* row(int y) const { return pixels + y * (stride == 0 ? width : stride); }
  Color at(int x, int y) const { return row(y)[x]; }
  bool empty() const { return width <= 0 || height <= 0; }
};

/// Fails for an image with no pixels, with overlapping rows, or past `max_image_side`.
Status validate(const ImageView& image);

}  // namespace hariko
