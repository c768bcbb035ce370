// Image files: PNG, JPEG, WebP, BMP, TGA and GIF in; PNG out.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "hariko/image.h"
#include "io/file.h"

namespace hariko::io {

/// RGBA8 with straight alpha, top row first.
struct Image {
  int width = 0;
  int height = 0;
  std::vector<Color> pixels;

  Image() = default;
  Image(int columns, int rows, Color fill = {0, 0, 0, 0})
      : width(columns), height(rows), pixels(static_cast<std::size_t>(columns) * rows, fill) {}

  Color& at(int x, int y) { return pixels[static_cast<std::size_t>(y) * width + x]; }
  Color at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * width + x]; }
  ImageView view() const { return {pixels.data(), width, height}; }
};

/// Tells the format from the contents. Throws FileError, naming `file`.
Image decode_image(std::string_view bytes, const std::string& file);
/// Width and height, from the header alone.
Vector2<int> image_size(std::string_view bytes, const std::string& file);
Image read_image(const std::string& path);

/// `level` is deflate's, from 1 (fastest) to 9 (smallest). Safe to call from several threads.
Bytes encode_png(const ImageView& image, int level = 1);

}  // namespace hariko::io
