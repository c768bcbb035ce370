#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace hariko::io {

/// File names are UTF-8 everywhere. Make every path from text with this: MinGW's own conversion takes each
/// byte for a character, though its `string()` gives UTF-8.
inline std::filesystem::path path_of(std::string_view name) {
  return std::u8string(name.begin(), name.end());
}

}  // namespace hariko::io
