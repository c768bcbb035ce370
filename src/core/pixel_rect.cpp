#include "hariko/pixel_rect.h"

#include "core/runtime.h"

namespace hariko {

Result<ImageView> crop(const ImageView& image, const PixelRect& cell) {
  HARIKO_TRY(validate(image));
  if (cell == PixelRect{}) {
    return image;
  }
  if (cell.x < 0 || cell.y < 0 || cell.width <= 0 || cell.height <= 0 || cell.width > image.width - cell.x ||
      cell.height > image.height - cell.y) {
    return invalid_input("the cell is empty, or does not lie within the image");
  }
  return ImageView{image.row(cell.y) + cell.x, cell.width, cell.height,
                   image.stride == 0 ? image.width : image.stride};
}

Result<PixelRect> sheet_cell(const ImageView& image, int columns, int rows, int index) {
  HARIKO_TRY(validate(image));
  if (columns < 1 || rows < 1 || image.width % columns != 0 || image.height % rows != 0) {
    return invalid_input("the grid's columns and rows must divide the image's width and height");
  }
  if (index < 0 || index >= columns * rows) {
    return invalid_input("the sheet has no such cell");
  }
  const int width = image.width / columns;
  const int height = image.height / rows;
  return PixelRect{index % columns * width, index / columns * height, width, height};
}

}  // namespace hariko
