// One view's maps, while a worker has them.
#pragma once

#include <array>
#include <cstdint>

#include "hariko/buffer.h"
#include "hariko/impostor.h"

namespace hariko::impostor {

/// Rows are whole vectors, and never a power of two apart: those would fight for the same cache sets.
constexpr int padded_stride(int size) {
  return ((size + 7) / 8 | 1) * 8;
}

class Tile {
 public:
  Tile() = default;
  explicit Tile(const Allocator* allocator) : pixels_(allocator) {}

  /// Makes room for the maps that `plan` has. The pixels are undefined.
  [[nodiscard]] bool resize(const ImpostorPlan& plan, int side) {
    const std::size_t map_pixels = static_cast<std::size_t>(padded_stride(side)) * side;
    if (!pixels_.resize(impostor_map_count * map_pixels)) {
      return false;
    }
    size = side;
    stride = padded_stride(side);
    for (int map = 0; map < impostor_map_count; ++map) {
      maps[map] = plan.has(static_cast<ImpostorMap>(map)) ? pixels_.data() + map * map_pixels : nullptr;
    }
    return true;
  }

  ImageView view(int map) const { return {maps[map], size, size, stride}; }

  int size = 0;
  int stride = 0;
  /// Null for a map that is absent.
  std::array<Color*, impostor_map_count> maps{};

 private:
  Buffer<Color> pixels_;
};

}  // namespace hariko::impostor
