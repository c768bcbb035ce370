// Little-endian bytes with a checksum. One function can describe a record to both the writer and
// the reader.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "hariko/buffer.h"

namespace hariko::cells {

static_assert(std::endian::native == std::endian::little);

/// CRC-32, as in zip and PNG. The runtime links to no library that has it.
inline std::uint32_t checksum(std::span<const std::byte> bytes) {
  static constexpr auto table = [] {
    std::array<std::uint32_t, 256> remainders{};
    for (std::uint32_t byte = 0; byte < 256; ++byte) {
      std::uint32_t remainder = byte;
      for (int bit = 0; bit < 8; ++bit) {
        remainder = remainder >> 1 ^ (remainder & 1) * 0xedb88320;
      }
      remainders[byte] = remainder;
    }
    return remainders;
  }();
  std::uint32_t crc = 0xffffffff;
  for (const std::byte byte : bytes) {
    crc = crc >> 8 ^ table[(crc ^ static_cast<std::uint32_t>(byte)) & 0xff];
  }
  return ~crc;
}

/// Takes values that have no padding.
struct Writer {
  Buffer<std::byte>& bytes;
  bool ok = true;

  template <class... Values>
  void operator()(const Values&... values) {
    ((ok = ok && bytes.append(std::as_bytes(std::span(&values, 1)))), ...);
  }
};

/// Gives zeros once the bytes have run out.
struct Reader {
  std::span<const std::byte> bytes;
  bool ok = true;

  template <class... Values>
  void operator()(Values&... values) {
    (read(values), ...);
  }

  /// Reads a count of records that each take at least `size` bytes.
  std::uint32_t count(std::size_t size) {
    std::uint32_t records = 0;
    read(records);
    ok = ok && records <= bytes.size() / size;
    return ok ? records : 0;
  }

 private:
  template <class Value>
  void read(Value& value) {
    ok = ok && bytes.size() >= sizeof value;
    value = {};
    if (ok) {
      std::memcpy(&value, bytes.data(), sizeof value);
      bytes = bytes.subspan(sizeof value);
    }
  }

  void read(bool& flag) {
    std::uint8_t byte = 0;
    read(byte);
    flag = byte != 0;
  }
};

}  // namespace hariko::cells
