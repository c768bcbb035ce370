// Base 64 and deflate, from whichever library the platform has.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "io/file.h"

namespace hariko::io {

Bytes decode_base64(std::string_view text);

/// Appends a zlib stream. `level` is from 1 (fastest) to 9 (smallest).
void append_deflated(Bytes& out, std::span<const std::uint8_t> data, int level);
std::uint32_t crc32_of(std::string_view bytes);

}  // namespace hariko::io
