#include "io/dds.h"

#include <stb_dxt.h>

#include <algorithm>
#include <array>
#include <cstdint>

namespace hariko::io {
namespace {

constexpr int block_side = 4;
constexpr int block_bytes = 16;

/// DDS_HEADER, after the magic number. Every platform that hariko builds for is little-endian.
struct Header {
  std::uint32_t size = 124;
  /// Caps, height, width, pixel format, mip count and linear size are all given.
  std::uint32_t flags = 0x1 | 0x2 | 0x4 | 0x1000 | 0x20000 | 0x80000;
  std::uint32_t height = 0;
  std::uint32_t width = 0;
  std::uint32_t linear_size = 0;
  std::uint32_t depth = 0;
  std::uint32_t mip_count = 0;
  std::array<std::uint32_t, 11> reserved{};
  std::uint32_t format_size = 32;
  /// The format is named by its four letters.
  std::uint32_t format_flags = 0x4;
  std::array<char, 4> format = {'D', 'X', 'T', '5'};
  std::array<std::uint32_t, 5> masks{};
  /// A texture, complex and with mipmaps.
  std::uint32_t caps = 0x1000 | 0x8 | 0x400000;
  std::array<std::uint32_t, 4> more_caps{};
};
static_assert(sizeof(Header) == Header{}.size);

int blocks_across(int pixels) {
  return (pixels + block_side - 1) / block_side;
}

void append_block(Bytes& file, const ImageView& image, int left, int top) {
  std::array<Color, block_side * block_side> pixels;
  for (int i = 0; i < block_side * block_side; ++i) {
    pixels[i] = image.at(std::min(left + i % block_side, image.width - 1),
                         std::min(top + i / block_side, image.height - 1));
  }
  std::array<unsigned char, block_bytes> block{};
  stb_compress_dxt_block(block.data(), &pixels[0].r, 1, STB_DXT_HIGHQUAL);
  file.append(reinterpret_cast<const char*>(block.data()), block.size());
}

}  // namespace

Bytes encode_dds(std::span<const ImageView> levels) {
  Header header;
  header.width = levels[0].width;
  header.height = levels[0].height;
  header.linear_size = blocks_across(levels[0].width) * blocks_across(levels[0].height) * block_bytes;
  header.mip_count = static_cast<std::uint32_t>(levels.size());
  Bytes file = "DDS ";
  file.append(reinterpret_cast<const char*>(&header), sizeof(header));
  for (const ImageView& level : levels) {
    for (int top = 0; top < level.height; top += block_side) {
      for (int left = 0; left < level.width; left += block_side) {
        append_block(file, level, left, top);
      }
    }
  }
  return file;
}

}  // namespace hariko::io
