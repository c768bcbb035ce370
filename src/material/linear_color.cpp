#include "material/linear_color.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "prelude/cpp.h"

namespace hariko::shader {
#include "color.glsl"
}

namespace hariko::material {
namespace {

/// The linear value of each byte, plus `offset` of a step.
std::array<float, 256> decoding_table(float offset) {
  std::array<float, 256> table{};
  for (std::size_t byte = 0; byte < table.size(); ++byte) {
    table[byte] = shader::hk_decode_srgb((static_cast<float>(byte) + offset) / 255);
  }
  return table;
}

std::uint8_t encode_channel(float value) {
  static const std::array<float, 256> upper_limits = decoding_table(0.5F);
  return std::lower_bound(upper_limits.begin(), upper_limits.end() - 1, value) - upper_limits.begin();
}

}  // namespace

Vec4 linear(Color color) {
  static const std::array<float, 256> table = decoding_table(0);
  return {table[color.r], table[color.g], table[color.b], static_cast<float>(color.a) / 255};
}

Color encoded(Vec4 linear_color) {
  return {encode_channel(linear_color.x), encode_channel(linear_color.y), encode_channel(linear_color.z),
          static_cast<std::uint8_t>(std::lround(std::clamp(linear_color.w, 0.0F, 1.0F) * 255))};
}

}  // namespace hariko::material
