#include "impostor/pyramid.h"

#include <algorithm>

#include "core/random.h"

namespace hariko::impostor {
namespace {

/// Takes one of the four texels of `above` under each texel of `level`. A fixed one of the four
/// would see all or none of a regular pattern, such as a net.
void pick_texels(const ImageView& above, const ImageView& level, Color* out) {
  constexpr int fraction_bits = 16;
  const std::uint32_t step = (static_cast<std::uint32_t>(above.width) << fraction_bits) / level.width;
  const int right = above.width > 1 ? 1 : 0;
  const std::ptrdiff_t down = above.height > 1 ? above.stride : 0;
  Random random(level.width);
  std::uint64_t bits = 0;
  for (int y = 0; y < level.height; ++y) {
    const Color* row = above.row(y * above.height / level.height);
    for (int x = 0; x < level.width; ++x) {
      bits = x % 32 == 0 ? random.next() : bits >> 2;
      *out++ = row[static_cast<std::ptrdiff_t>((x * step >> fraction_bits) + (bits & right)) +
                   static_cast<int>(bits >> 1 & 1) * down];
    }
  }
}

}  // namespace

void halve(const Halving& job) {
  HARIKO_KERNEL(halve_image)(job);
}

Status Pyramid::allocate(const ImageView& image, PyramidKind wanted, const Allocator* allocator) {
  kind = wanted;
  levels[0] = {image.pixels, image.width, image.height, image.stride == 0 ? image.width : image.stride};
  if (std::abs(levels[0].stride) > INT32_MAX / image.height) {
    return past_limit("an image's rows are too far apart");
  }
  std::size_t texels = 0;
  for (level_count = 1; std::max(image.width, image.height) >> level_count > 0; ++level_count) {
    const int width = std::max(image.width >> level_count, 1);
    const int height = std::max(image.height >> level_count, 1);
    levels[level_count] = {nullptr, width, height, width};
    texels += static_cast<std::size_t>(width) * height;
  }
  memory = Buffer<Color>(allocator);
  HARIKO_GROW(memory.resize(texels));
  return {};
}

void Pyramid::fill() {
  Color* out = memory.data();
  for (int i = 1; i < level_count; ++i) {
    ImageView& level = levels[i];
    const ImageView& above = levels[i - 1];
    level.pixels = out;
    if (kind == PyramidKind::cutout_alpha) {
      pick_texels(above, level, out);
    } else {
      const ImageView coverage = kind == PyramidKind::cutout_color ? above : ImageView{};
      halve({above, kind != PyramidKind::data, coverage, false, out, level.stride});
    }
    out += level.stride * level.height;
  }
}

bool has_transparency(const ImageView& image) {
  std::uint8_t lowest = UINT8_MAX;
  for (int y = 0; y < image.height && lowest == UINT8_MAX; ++y) {
    for (const Color& texel : std::span(image.row(y), image.width)) {
      lowest &= texel.a;
    }
  }
  return lowest != UINT8_MAX;
}

}  // namespace hariko::impostor
