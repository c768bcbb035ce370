// A frame's points in the form that the kernel reads: four pairs at a time, both edges side by side.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "hariko/vector.h"

namespace hariko::frame {

inline constexpr std::size_t outer = 0;
inline constexpr std::size_t inner = 1;

inline constexpr std::size_t block_pairs = 4;
inline constexpr std::size_t block_points = 2 * block_pairs;

/// The kernel runs round the blocks as a ring. Where the pairs do not fill them, the first two are repeated
/// after the last and the last in the final slot, so that each has its true neighbours.
constexpr std::size_t blocks_for(std::size_t pairs) {
  return pairs / block_pairs + (pairs % block_pairs > 0 ? 1 : 0) + (pairs % block_pairs > 1 ? 1 : 0);
}

/// Where a pair's point lies in its block.
constexpr std::size_t lane_of(std::size_t pair, std::size_t edge) {
  return edge * block_pairs + pair % block_pairs;
}

/// Four outer points, then their inner ones.
struct Block {
  std::array<float, block_points> x;
  std::array<float, block_points> y;

  Vec2 operator[](std::size_t lane) const { return {x[lane], y[lane]}; }
  void set(std::size_t lane, Vec2 point) {
    x[lane] = point.x;
    y[lane] = point.y;
  }
};

struct ShapeBlock {
  Block fractions;
  Block offsets;
};

/// A block in the mesh's space, and the lines half a fringe to each side of its edges. Read across the
/// band, a rib is `near` and `far` of the outer edge, then of the inner.
struct TracedBlock {
  Block placed;
  /// From each point to the next.
  Block steps;
  std::array<float, block_points> lengths;
  Block near;
  Block far;
  /// A bit for each pair: its corner is too sharp to mitre, or a neighbour repeats one of its points.
  std::uint32_t sharp;
  /// A bit for each pair: a triangle between it and the next is flipped.
  std::uint32_t flipped;
  /// Keeps every vector within one cache line.
  std::array<std::uint32_t, 6> padding;
};

struct ColorBlock {
  std::array<Color, block_points> near;
  std::array<Color, block_points> far;
};

inline Vec2 point_at(const Block* blocks, std::size_t pair, std::size_t edge) {
  return blocks[pair / block_pairs][lane_of(pair, edge)];
}

inline Vec2 point_at(const TracedBlock* blocks, std::size_t pair, std::size_t edge) {
  return blocks[pair / block_pairs].placed[lane_of(pair, edge)];
}

/// Calls `copy(pair, slot)` for each slot past the last pair.
template <class Copy>
void pad_blocks(std::size_t pairs, Copy copy) {
  const std::size_t slots = blocks_for(pairs) * block_pairs;
  for (std::size_t slot = pairs; slot < slots; ++slot) {
    copy(slot + 1 == slots ? pairs - 1 : slot % pairs, slot);
  }
}

}  // namespace hariko::frame
