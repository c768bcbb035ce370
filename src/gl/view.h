// The ways to look at what is drawn, in 2D and in 3D.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "gl/target.h"

namespace hariko::gl {

enum class View {
  shaded,
  wireframe,  ///< Triangle edges over the shaded picture.
  overdraw,   ///< How many times each pixel is shaded: blue is 1, green 2, yellow 3, red 5, white 8.
};

/// Lines that make an entry shader write the wireframe's colour, or 1 for counting.
inline constexpr const char* wire_switch = "#define HK_FLAT_COLOR vec4(1.0, 0.02, 0.25, 1.0)\n";
inline constexpr const char* count_switch = "#define HK_FLAT_COLOR vec4(1.0)\n";

/// The overdraw view's colour for each count from 0. The last stands for any more.
std::array<Color, 9> heat_colors(Color background);

/// How many fragments each pixel took.
class Overdraw {
 public:
  /// Binds a cleared target that adds up what is drawn, exactly as far as 2,048 layers.
  Overdraw(int width, int height);

  std::uint64_t shaded_pixels() const;
  /// A heat map. Pixels that nothing touched are `background`.
  io::Image picture(Color background) const;
  /// The counts are in its red channel.
  const Target& target() const { return target_; }

 private:
  Target target_;
};

}  // namespace hariko::gl
