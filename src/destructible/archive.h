// Little-endian bytes with a checksum. One function can describe a record to both the writer and
// the reader.
#pragma once

#include <bit>
#include <cstdint>

#include "hariko/buffer.h"

namespace hariko::cells {

static_assert(std::endian::native == std::endian::little);

/// CRC-32, as in zip and PNG. The runtime links to no library that has it.
std::uint32_t checksum(std::span<const std::byte> bytes);

/// Takes values that have no padding.
struct Writer {
  Buffer<std::byte>& bytes;
  bool ok = true;

  template <class... Values>
  void operator()(const Values&... values) {
    ok = ok && bytes.reserve_more((sizeof values + ...));
    if (ok) {
      std::byte* end = bytes.end();
      (std::memcpy(std::exchange(end, end + sizeof values), &values, sizeof values), ...);
      bytes.truncate(end - bytes.begin());
    }
  }
};

/// Gives zeros once the bytes have run out.
struct Reader {
  std::span<const std::byte> bytes;
  bool ok = true;

  template <class... Values>
  void operator()(Values&... values) {
    ok = ok && bytes.size() >= (sizeof values + ...);
    if (ok) {
      const std::byte* next = bytes.data();
      (read(std::exchange(next, next + sizeof values), values), ...);
      bytes = bytes.subspan(next - bytes.data());
    } else {
      ((values = {}), ...);
    }
  }

  /// Reads a count of records that each take at least `size` bytes.
  std::uint32_t count(std::size_t size) {
    std::uint32_t records = 0;
    (*this)(records);
    ok = ok && records <= bytes.size() / size;
    return ok ? records : 0;
  }

 private:
  template <class Value>
  static void read(const std::byte* from, Value& value) {
    std::memcpy(&value, from, sizeof value);
  }
  static void read(const std::byte* from, bool& flag) { flag = *from != std::byte{0}; }
};

}  // namespace hariko::cells
