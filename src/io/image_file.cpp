#include "io/image_file.h"

#include <stb_image.h>

#include <memory>

#include "io/codings.h"
#include "io/error.h"
#include "io/webp.h"

namespace hariko::io {
namespace {

constexpr int channels = 4;

bool is_webp(std::string_view bytes) {
  return bytes.size() >= 12 && bytes.starts_with("RIFF") && bytes.substr(8, 4) == "WEBP";
}

void check_size(int width, int height, const std::string& file) {
  if (width > max_image_side || height > max_image_side) {
    fail(file, "the image is {}x{}, over the limit of {} pixels a side", width, height, max_image_side);
  }
}

void append_big_endian(Bytes& out, std::uint32_t value) {
  for (int shift = 24; shift >= 0; shift -= 8) {
    out += static_cast<char>(value >> shift);
  }
}

/// `append_data` writes the chunk's contents straight into the file, as they may be large.
template <class AppendData>
void append_chunk(Bytes& png, std::string_view type, AppendData append_data) {
  constexpr std::size_t word = 4;
  const std::size_t start = png.size();
  png.append(word, '\0').append(type);
  append_data();
  Bytes size;
  append_big_endian(size, png.size() - start - 2 * word);
  png.replace(start, word, size);
  append_big_endian(png, crc32_of(std::string_view(png).substr(start + word)));
}

/// Each row as its difference from the row above (PNG's "Up" filter), which vectorises.
std::vector<std::uint8_t> filtered_rows(const ImageView& image) {
  constexpr std::uint8_t up_filter = 2;
  const std::size_t row_bytes = static_cast<std::size_t>(image.width) * channels;
  std::vector<std::uint8_t> rows((row_bytes + 1) * image.height);
  const std::vector<std::uint8_t> zeros(row_bytes);
  const std::uint8_t* above = zeros.data();
  for (int y = 0; y < image.height; ++y) {
    const auto* row = reinterpret_cast<const std::uint8_t*>(image.row(y));
    std::uint8_t* out = &rows[(row_bytes + 1) * y];
    *out++ = up_filter;
    for (std::size_t i = 0; i < row_bytes; ++i) {
      out[i] = row[i] - above[i];
    }
    above = row;
  }
  return rows;
}

}  // namespace

Vector2<int> image_size(std::string_view bytes, const std::string& file) {
  const auto* data = reinterpret_cast<const std::uint8_t*>(bytes.data());
  Vector2<int> size;
  if (is_webp(bytes)) {
    size = webp_size(bytes, file);
  } else if (stbi_info_from_memory(data, static_cast<int>(bytes.size()), &size.x, &size.y, nullptr) == 0) {
    fail(file,
         "not a PNG, JPEG, WebP, BMP, TGA or GIF image, or its header is damaged or gives over 16,384 pixels "
         "a side");
  }
  check_size(size.x, size.y, file);
  return size;
}

Image decode_image(std::string_view bytes, const std::string& file) {
  const auto* data = reinterpret_cast<const std::uint8_t*>(bytes.data());
  const int size = static_cast<int>(bytes.size());
  int width = 0;
  int height = 0;
  if (is_webp(bytes)) {
    return decode_webp(bytes, file);
  }
  image_size(bytes, file);  // Refuses an oversized image before any memory is spent on it.
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> decoded(
      stbi_load_from_memory(data, size, &width, &height, nullptr, channels), stbi_image_free);
  if (!decoded || width == 0 || height == 0) {
    fail(file, "the image is truncated or damaged");
  }
  Image image;
  image.width = width;
  image.height = height;
  const auto* pixels = reinterpret_cast<const Color*>(decoded.get());
  image.pixels.assign(pixels, pixels + static_cast<std::size_t>(width) * height);
  return image;
}

Image read_image(const std::string& path) {
  return decode_image(read_file(path), path);
}

Bytes encode_png(const ImageView& image, int level) {
  using namespace std::string_view_literals;
  Bytes png = "\x89PNG\r\n\x1a\n";
  append_chunk(png, "IHDR", [&] {
    append_big_endian(png, image.width);
    append_big_endian(png, image.height);
    png += "\x08\x06\0\0\0"sv;  // 8 bits, RGBA, deflate, per-row filters, not interlaced.
  });
  append_chunk(png, "IDAT", [&] { append_deflated(png, filtered_rows(image), level); });
  append_chunk(png, "IEND", [] {});
  return png;
}

}  // namespace hariko::io
