// A sprite's place in a sheet or an atlas.
#pragma once

#include "hariko/image.h"

namespace hariko {

/// In pixels from the image's top left corner, as sprite sheets are usually described.
struct PixelRect {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  friend constexpr bool operator==(PixelRect, PixelRect) = default;
};

/// The pixels of `cell`, or the whole image when that is all zero. Fails for an invalid image, and for a
/// cell that is empty or reaches outside it.
Result<ImageView> crop(const ImageView& image, const PixelRect& cell);

/// Cell `index` of a sheet, counted along each row from the top. Fails unless the grid divides the image.
Result<PixelRect> sheet_cell(const ImageView& image, int columns, int rows, int index);

}  // namespace hariko
