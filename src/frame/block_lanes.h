// How the frame kernel reads and writes blocks with SIMD.
//
// A block is one vector of eight lanes, or two of four: its parts. Either way a group of four lanes is four
// neighbours on one edge, so a point's neighbours are a shuffle away, and both edges share every step.
#pragma once

#include "frame/kernel.h"
#include "polygon/rib_kernel.h"

namespace hariko::HARIKO_ISA::blockwise {

using namespace frame;

inline constexpr auto part_size = static_cast<std::size_t>(lanes);
static_assert(part_size == block_pairs || part_size == block_points);

// Within each group of four lanes, `before` is a3 b0 b1 b2, and `after` is a1 a2 a3 b0.
#if XSIMD_WITH_AVX
inline Lanes before(Lanes a, Lanes b) {
  return _mm256_permute_ps(_mm256_blend_ps(b, a, 0x88), 0x93);
}
inline Lanes after(Lanes a, Lanes b) {
  return _mm256_permute_ps(_mm256_blend_ps(a, b, 0x11), 0x39);
}
#elif XSIMD_WITH_SSE2
inline Lanes before(Lanes a, Lanes b) {
  return _mm_shuffle_ps(_mm_shuffle_ps(a, b, 0x0f), b, 0x98);
}
inline Lanes after(Lanes a, Lanes b) {
  return _mm_shuffle_ps(a, _mm_shuffle_ps(a, b, 0x0f), 0x89);
}
#else
inline Lanes before(Lanes a, Lanes b) {
  return vextq_f32(a, b, 3);
}
inline Lanes after(Lanes a, Lanes b) {
  return vextq_f32(a, b, 1);
}
#endif

inline Vectors load_part(const Block& block, std::size_t lane) {
  return load(&block.x[lane], &block.y[lane]);
}

inline void store_part(Block& block, std::size_t lane, Vectors points) {
  points.x.store_unaligned(&block.x[lane]);
  points.y.store_unaligned(&block.y[lane]);
}

/// The other edge's points, lane for lane.
inline Vectors load_opposite(const Block& block, [[maybe_unused]] std::size_t lane) {
#if XSIMD_WITH_AVX
  const Vectors both = load_part(block, 0);
  return {_mm256_permute2f128_ps(both.x, both.x, 1), _mm256_permute2f128_ps(both.y, both.y, 1)};
#else
  return load_part(block, block_pairs - lane);
#endif
}

/// Takes the inner edge's points from the first four lanes.
inline void store_inner(Block& block, Vectors points) {
#if XSIMD_WITH_AVX
  const Vectors both = load_part(block, 0);
  store_part(
      block, 0,
      {_mm256_permute2f128_ps(both.x, points.x, 0x20), _mm256_permute2f128_ps(both.y, points.y, 0x20)});
#else
  store_part(block, block_pairs, points);
#endif
}

/// The part of a block from `lane` on, with one value for each edge.
inline Lanes by_edge(Lanes of_outer, Lanes of_inner, [[maybe_unused]] std::size_t lane) {
#if XSIMD_WITH_AVX
  return _mm256_blend_ps(of_outer, of_inner, 0xf0);
#else
  return lane == 0 ? of_outer : of_inner;
#endif
}

/// Stores each group of four lanes half a rib after the one before.
inline void store_halves(Lanes values, float* out) {
#if XSIMD_WITH_AVX
  _mm_storeu_ps(out, _mm256_castps256_ps128(values));
  _mm_storeu_ps(out + 10, _mm256_extractf128_ps(values, 1));
#else
  values.store_unaligned(out);
#endif
}

inline Vectors before(Vectors previous, Vectors points) {
  return {before(previous.x, points.x), before(previous.y, points.y)};
}

inline Vectors after(Vectors points, Vectors next) {
  return {after(points.x, next.x), after(points.y, next.y)};
}

inline Vectors spread(Vec2 point) {
  return {Lanes(point.x), Lanes(point.y)};
}

inline Vectors scaled(Vectors points, Vec2 scale) {
  return {points.x * Lanes(scale.x), points.y * Lanes(scale.y)};
}

inline Flags is_in_reach(Vectors points) {
  return xsimd::abs(points.x) + xsimd::abs(points.y) <= Lanes(farthest_placed);
}

/// The blocks of a frame as a ring. A count that is known when compiling keeps a small frame in registers.
template <std::size_t KnownPairs>
struct Ring {
  std::size_t given_pairs;
  bool given_closed = true;

  std::size_t pairs() const { return KnownPairs > 0 ? KnownPairs : given_pairs; }
  bool closed() const { return KnownPairs > 0 || given_closed; }
  std::size_t links() const { return closed() ? pairs() : pairs() - 1; }
  std::size_t size() const { return blocks_for(pairs()); }
  /// An open track is led into from its spare block.
  std::size_t previous(std::size_t block) const {
    return block > 0 ? block - 1 : size() - (closed() ? 1 : 0);
  }
  std::size_t next(std::size_t block) const { return block + 1 == size() ? 0 : block + 1; }
};

template <class Work>
[[gnu::always_inline]] inline auto on_ring(std::size_t pairs, bool closed, Work work) {
#ifndef __OPTIMIZE_SIZE__
  if (pairs == block_pairs && closed) {
    return work(Ring<block_pairs>{block_pairs});
  }
#endif
  return work(Ring<0>{pairs, closed});
}

/// From a bit for each lane to a bit for each slot, leaving out the slots from `count` on.
inline unsigned slots_among(unsigned lane_bits, std::size_t block, std::size_t count) {
  const auto left = static_cast<std::ptrdiff_t>(count - block * block_pairs);
  return (lane_bits | lane_bits >> block_pairs) &
         first_lanes(std::clamp<std::ptrdiff_t>(left, 0, block_pairs));
}

/// The lanes of the slots before `count`.
inline Flags lanes_before(std::size_t block, std::size_t count) {
  static constexpr std::array<float, block_points> slots = {0, 1, 2, 3, 0, 1, 2, 3};
  return load(slots.data()) <
         Lanes(static_cast<float>(static_cast<std::ptrdiff_t>(count - block * block_pairs)));
}

}  // namespace hariko::HARIKO_ISA::blockwise
