#include "io/image_file.h"

#include <libdeflate.h>
#include <stb_image.h>
#include <webp/decode.h>

#include <cstring>
#include <memory>

#include "io/error.h"

namespace hariko::io {
namespace {

constexpr int channels = 4;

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

/// `chunk` is the four-letter type followed by the data.
void append_chunk(Bytes& png, std::string_view chunk) {
  append_big_endian(png, chunk.size() - 4);
  png += chunk;
  append_big_endian(png, libdeflate_crc32(0, chunk.data(), chunk.size()));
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
  if (WebPGetInfo(data, bytes.size(), &size.x, &size.y) == 0 &&
      stbi_info_from_memory(data, static_cast<int>(bytes.size()), &size.x, &size.y, nullptr) == 0) {
    fail(file, "not a PNG, JPEG, WebP, BMP, TGA or GIF image, or its header is damaged");
  }
  check_size(size.x, size.y, file);
  return size;
}

Image decode_image(std::string_view bytes, const std::string& file) {
  const auto* data = reinterpret_cast<const std::uint8_t*>(bytes.data());
  const int size = static_cast<int>(bytes.size());
  int width = 0;
  int height = 0;
  if (WebPGetInfo(data, bytes.size(), &width, &height) != 0) {
    Image image(width, height);
    auto* out = reinterpret_cast<std::uint8_t*>(image.pixels.data());
    if (WebPDecodeRGBAInto(data, bytes.size(), out, image.pixels.size() * channels, width * channels) ==
        nullptr) {
      fail(file, "the WebP image is truncated, damaged or animated");
    }
    return image;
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
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
      libdeflate_alloc_compressor(level), libdeflate_free_compressor);
  if (!compressor) {
    throw std::bad_alloc();
  }
  const std::vector<std::uint8_t> rows = filtered_rows(image);
  const std::size_t bound = libdeflate_zlib_compress_bound(compressor.get(), rows.size());
  const auto data = std::make_unique_for_overwrite<char[]>(4 + bound);
  std::memcpy(data.get(), "IDAT", 4);  // NOLINT(bugprone-not-null-terminated-result): a chunk type
  const std::size_t size =
      libdeflate_zlib_compress(compressor.get(), rows.data(), rows.size(), &data[4], bound);

  Bytes header = "IHDR";
  append_big_endian(header, image.width);
  append_big_endian(header, image.height);
  header += "\x08\x06\0\0\0"sv;  // 8 bits, RGBA, deflate, per-row filters, not interlaced.
  Bytes png = "\x89PNG\r\n\x1a\n";
  append_chunk(png, header);
  append_chunk(png, {data.get(), 4 + size});
  append_chunk(png, "IEND");
  return png;
}

}  // namespace hariko::io
