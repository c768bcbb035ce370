// Colours as people write them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "hariko/vector.h"

namespace hariko::io {

/// Reads #rgb, #rgba, #rrggbb or #rrggbbaa, in either case, with or without the #.
std::optional<Color> parse_color(std::string_view text);

/// Writes #rrggbbaa.
std::string color_text(Color color);

}  // namespace hariko::io
