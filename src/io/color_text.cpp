#include "io/color_text.h"

#include <fmt/core.h>

#include <array>
#include <charconv>

namespace hariko::io {

std::optional<Color> parse_color(std::string_view text) {
  if (text.starts_with('#')) {
    text.remove_prefix(1);
  }
  if (text.size() != 3 && text.size() != 4 && text.size() != 6 && text.size() != 8) {
    return std::nullopt;
  }
  const std::size_t digits = text.size() < 6 ? 1 : 2;
  std::array<std::uint8_t, 4> channels = {0, 0, 0, 255};
  for (std::size_t i = 0; i * digits < text.size(); ++i) {
    const char* first = text.data() + i * digits;
    if (std::from_chars(first, first + digits, channels[i], 16).ptr != first + digits) {
      return std::nullopt;
    }
    channels[i] *= digits == 1 ? 0x11 : 1;
  }
  return Color{channels[0], channels[1], channels[2], channels[3]};
}

std::string color_text(Color color) {
  return fmt::format("#{:02x}{:02x}{:02x}{:02x}", color.r, color.g, color.b, color.a);
}

}  // namespace hariko::io
