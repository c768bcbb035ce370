// Measuring pictures.
#pragma once

#include <gmock/gmock.h>

#include <algorithm>
#include <cstdlib>
#include <ostream>

#include "io/color_text.h"
#include "io/image_file.h"

namespace hariko {

inline void PrintTo(Color color, std::ostream* out) {
  *out << io::color_text(color);
}

}  // namespace hariko

namespace hariko::testing {

inline constexpr Color red = {255, 0, 0, 255};
inline constexpr Color green = {0, 255, 0, 255};
inline constexpr Color blue = {0, 0, 255, 255};
inline constexpr Color black = {0, 0, 0, 255};
inline constexpr Color white = {255, 255, 255, 255};

/// The largest difference in any channel.
inline int color_distance(Color a, Color b) {
  return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)});
}

/// Drivers may round sRGB conversions either way.
inline auto is_about(Color expected, int tolerance = 2) {
  return ::testing::ResultOf(
      "distance from " + io::color_text(expected),
      [expected](Color color) { return color_distance(color, expected); }, ::testing::Le(tolerance));
}

/// The sum of alpha, in pixels.
inline double covered_area(const io::Image& image) {
  double area = 0;
  for (const Color pixel : image.pixels) {
    area += pixel.a / 255.0;
  }
  return area;
}

}  // namespace hariko::testing
