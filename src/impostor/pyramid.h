// Mip chains: of a model's textures, and of an atlas's tiles.
#pragma once

#include <array>
#include <cstdint>

#include "core/cpu.h"
#include "hariko/buffer.h"
#include "hariko/image.h"

namespace hariko {
namespace impostor {

/// Averages each 2x2 block of `source` into one pixel.
struct Halving {
  ImageView source;
  /// Red, green and blue are averaged in linear light.
  bool srgb = false;
  /// If it is not empty, its alpha weighs each pixel, so that unseen pixels do not tint the rest.
  ImageView coverage;
  /// Alpha is coverage itself, or other data that is weighed like the colour.
  bool weigh_alpha = false;
  /// Half of each side, rounded down and at least 1.
  Color* out = nullptr;
  std::ptrdiff_t out_stride = 0;
};

/// Runs the fastest kernel.
void halve(const Halving& job);

enum class PyramidKind : std::uint8_t {
  color,
  /// A colour whose alpha is in use.
  cutout_color,
  data,
  /// Picks texels and averages none, so that the same share of them passes an alpha test at each level.
  cutout_alpha,
};
inline constexpr int pyramid_kinds = 4;

/// The first level is the caller's image. Every level has its stride set.
struct Pyramid {
  static constexpr int max_levels = 15;

  std::array<ImageView, max_levels> levels;
  int level_count = 0;
  PyramidKind kind = PyramidKind::color;
  Buffer<Color> memory;

  /// Sizes the levels. `fill` cannot fail, and may run on any thread.
  Status allocate(const ImageView& image, PyramidKind wanted, const Allocator* allocator);
  void fill();
};

bool has_transparency(const ImageView& image);

}  // namespace impostor

HARIKO_DECLARE_KERNEL(void halve_image(const impostor::Halving& job);)

}  // namespace hariko
