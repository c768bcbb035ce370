// Replaces Emscripten's memcpy, memmove and memset, which loop over words. WebAssembly's own instructions
// are far faster on long runs, but an engine leaves the module for each, so short runs are done here.
#include <stddef.h>
#include <wasm_simd128.h>

namespace {

constexpr size_t long_run = 256;
constexpr size_t vector = sizeof(v128_t);

template <size_t Size>
struct Piece {
  uint8_t bytes[Size];
};

/// For `Size` to twice as many bytes. Both ends are read before either is written.
template <size_t Size>
void move_ends(uint8_t* to, const uint8_t* from, size_t size) {
  const auto first = *reinterpret_cast<const Piece<Size>*>(from);
  const auto last = *reinterpret_cast<const Piece<Size>*>(from + size - Size);
  *reinterpret_cast<Piece<Size>*>(to) = first;
  *reinterpret_cast<Piece<Size>*>(to + size - Size) = last;
}

}  // namespace

extern "C" void* memmove(void* target, const void* source, size_t size) {
  auto* to = static_cast<uint8_t*>(target);
  const auto* from = static_cast<const uint8_t*>(source);
  if (size > long_run || (size > 0 && size < 4)) {
    __builtin_memmove(to, from, size);
  } else if (size >= vector) {
    const v128_t first = wasm_v128_load(from);
    const v128_t last = wasm_v128_load(from + size - vector);
    for (size_t done = vector; done + vector < size; done += vector) {
      const size_t at = to < from ? done : size - vector - done;
      wasm_v128_store(to + at, wasm_v128_load(from + at));
    }
    wasm_v128_store(to, first);
    wasm_v128_store(to + size - vector, last);
  } else if (size >= 8) {
    move_ends<8>(to, from, size);
  } else if (size >= 4) {
    move_ends<4>(to, from, size);
  }
  return target;
}

extern "C" void* memcpy(void* target, const void* source, size_t size) __attribute__((alias("memmove")));

extern "C" void* memset(void* target, int value, size_t size) {
  auto* to = static_cast<uint8_t*>(target);
  if (size > long_run) {
    __builtin_memset(to, value, size);
    return target;
  }
  for (; size >= vector; size -= vector) {
    wasm_v128_store(to + size - vector, wasm_i8x16_splat(static_cast<int8_t>(value)));
  }
  while (size > 0) {
    to[--size] = static_cast<uint8_t>(value);
  }
  return target;
}
