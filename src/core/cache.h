// The processor's cache: the size of its lines, and a hint that memory will be needed soon.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

namespace hariko {

inline constexpr std::size_t cache_line = 64;

/// Asks for the start of `items`; the processor follows a longer run by itself. GCC drops a call
/// that only prefetches, unless it is inlined first.
template <class T>
[[gnu::always_inline]] inline void prefetch([[maybe_unused]] std::span<T> items) {
#if defined(__GNUC__)
  constexpr std::size_t most_bytes = 20 * cache_line;
  for (std::size_t offset = 0; offset < std::min(items.size_bytes(), most_bytes); offset += cache_line) {
    __builtin_prefetch(reinterpret_cast<const char*>(items.data()) + offset);
  }
#endif
}

}  // namespace hariko
