#include "destructible/archive.h"

#include <array>

namespace hariko::cells {
namespace {

constexpr std::size_t stride = 16;

/// Entry `byte` of table `k` is the remainder of that byte followed by `k` zeros (Kounavis and Berry, "A
/// systematic approach to building high performance software-based CRC generators", 2005).
using Tables = std::array<std::array<std::uint32_t, 256>, stride>;

/// In a download, 16 KB of noise would not compress. Elsewhere it is a constant, as filling it at its first
/// use would need the C++ library, which a C program does not link.
#ifndef __wasm__
constexpr
#endif
    Tables
    make_tables() {
  Tables tables{};
  for (std::uint32_t byte = 0; byte < 256; ++byte) {
    std::uint32_t remainder = byte;
    for (auto& table : tables) {
      for (int bit = 0; bit < 8; ++bit) {
        remainder = remainder >> 1 ^ (remainder & 1) * 0xedb88320;
      }
      table[byte] = remainder;
    }
  }
  return tables;
}

}  // namespace

std::uint32_t checksum(std::span<const std::byte> bytes) {
  static const Tables tables = make_tables();
  std::uint32_t crc = 0xffffffff;
  for (; bytes.size() >= stride; bytes = bytes.subspan(stride)) {
    const std::uint32_t earlier = std::exchange(crc, 0);
#pragma GCC unroll 16
    for (std::size_t i = 0; i < stride; ++i) {
      const std::uint32_t carried = i < sizeof crc ? earlier >> 8 * i & 0xff : 0;
      crc ^= tables[stride - 1 - i][static_cast<std::uint32_t>(bytes[i]) ^ carried];
    }
  }
  for (const std::byte byte : bytes) {
    crc = crc >> 8 ^ tables[0][(crc ^ static_cast<std::uint32_t>(byte)) & 0xff];
  }
  return ~crc;
}

}  // namespace hariko::cells
