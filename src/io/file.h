// Reading whole files. Paths are UTF-8.
#pragma once

#include <cstddef>
#include <string>

namespace hariko::io {

/// A file's contents, text or not.
using Bytes = std::string;

inline constexpr std::size_t max_text_bytes = std::size_t{256} << 20;
inline constexpr std::size_t max_binary_bytes = std::size_t{1} << 30;

/// Throws FileError for a file that is missing, unreadable, empty or longer than `max_bytes`.
Bytes read_file(const std::string& path, std::size_t max_bytes = max_binary_bytes);

/// In lower case, with its dot; empty when there is none.
std::string extension_of(const std::string& path);

}  // namespace hariko::io
