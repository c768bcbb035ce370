// Writes ribs and the indices between them with SIMD, for the frame and stroke kernels.
#pragma once

#include <utility>

#include "core/simd.h"
#include "polygon/ribs.h"

namespace hariko::HARIKO_ISA {

// The lane operations that xsimd 8 lacks, or that differ between its versions.

#if XSIMD_WITH_AVX
using Lanes = xsimd::batch<float, xsimd::avx>;

/// These interleave within each group of four lanes.
inline Lanes zip_low(Lanes a, Lanes b) {
  return _mm256_unpacklo_ps(a, b);
}
inline Lanes zip_high(Lanes a, Lanes b) {
  return _mm256_unpackhi_ps(a, b);
}
/// The even lanes of `a` and then of `b`, or their odd ones, within each group of four.
inline Lanes evens(Lanes a, Lanes b) {
  return _mm256_shuffle_ps(a, b, 0x88);
}
inline Lanes odds(Lanes a, Lanes b) {
  return _mm256_shuffle_ps(a, b, 0xdd);
}
/// The lanes that come four, or two, before those of `b`, which follows `a`.
inline Lanes four_back(Lanes a, Lanes b) {
  return _mm256_permute2f128_ps(a, b, 0x21);
}
inline Lanes two_back(Lanes a, Lanes b) {
  return _mm256_shuffle_ps(four_back(a, b), b, 0x4e);
}
/// The first group of four lanes comes from `at`, and any second from `then`.
inline Lanes load_fours(const float* at, const float* then) {
  return _mm256_insertf128_ps(_mm256_castps128_ps256(_mm_loadu_ps(at)), _mm_loadu_ps(then), 1);
}
/// Stores a group of four lanes from `a` and then from `b`, and the next groups `stride` floats on.
inline void store_fours(Lanes a, Lanes b, float* out, std::size_t stride) {
  _mm256_storeu_ps(out, _mm256_permute2f128_ps(a, b, 0x20));
  _mm256_storeu_ps(out + stride, _mm256_permute2f128_ps(a, b, 0x31));
}
/// Stores `first` at the start of each stride of floats, and `last` at its end.
inline void store_ends(Lanes first, Lanes last, float* out, std::size_t stride) {
  _mm_storeu_ps(out, _mm256_castps256_ps128(first));
  _mm256_storeu_ps(out + stride - 4, _mm256_permute2f128_ps(last, first, 0x30));
  _mm_storeu_ps(out + 2 * stride - 4, _mm256_extractf128_ps(last, 1));
}
/// A bit for each lane.
inline unsigned bits_of(Lanes::batch_bool_type flags) {
  return static_cast<unsigned>(_mm256_movemask_ps(flags));
}
#else
using Lanes = Floats;

inline Lanes zip_low(Lanes a, Lanes b) {
  return xsimd::zip_lo(a, b);
}
inline Lanes zip_high(Lanes a, Lanes b) {
  return xsimd::zip_hi(a, b);
}
inline Lanes evens(Lanes a, Lanes b) {
  return zip_low(zip_low(a, b), zip_high(a, b));
}
inline Lanes odds(Lanes a, Lanes b) {
  return zip_high(zip_low(a, b), zip_high(a, b));
}
inline Lanes four_back(Lanes a, Lanes /*b*/) {
  return a;
}
inline Lanes two_back(Lanes a, Lanes b) {
  return evens(zip_high(a, a), zip_low(b, b));
}
inline Lanes load_fours(const float* at, const float* /*then*/) {
  return Lanes::load_unaligned(at);
}
inline void store_fours(Lanes a, Lanes b, float* out, std::size_t /*stride*/) {
  a.store_unaligned(out);
  b.store_unaligned(out + 4);
}
inline void store_ends(Lanes first, Lanes last, float* out, std::size_t stride) {
  first.store_unaligned(out);
  last.store_unaligned(out + stride - 4);
}
inline unsigned bits_of(Lanes::batch_bool_type flags) {
#if XSIMD_WITH_SSE2
  return static_cast<unsigned>(_mm_movemask_ps(flags));
#else
  std::array<float, Lanes::size> weights = {1, 2, 4, 8};
  xsimd::select(flags, Lanes::load_unaligned(weights.data()), Lanes(0)).store_unaligned(weights.data());
  return static_cast<unsigned>(weights[0] + weights[1] + weights[2] + weights[3]);
#endif
}
#endif

inline constexpr auto lanes = static_cast<std::ptrdiff_t>(Lanes::size);
using Flags = Lanes::batch_bool_type;
using Vectors = Vector2<Lanes>;

/// The bits of the first `count` lanes.
inline unsigned first_lanes(std::ptrdiff_t count) {
  return (1U << std::min(count, lanes)) - 1;
}

inline Lanes load(const float* at) {
  return Lanes::load_unaligned(at);
}

/// For a value that is used twice. GCC would read it twice, and a read across cache lines is slow.
inline Lanes load_once(const float* at) {
  Lanes values = load(at);
#if XSIMD_WITH_AVX && defined(__GNUC__)
  asm("" : "+x"(values.data));
#endif
  return values;
}

inline Vectors load(const float* x, const float* y) {
  return {load(x), load(y)};
}

inline Vectors load(const Vec2* points) {
  const auto* floats = reinterpret_cast<const float*>(points);
  const Lanes first = load_fours(floats, floats + 2 * lanes - 8);
  const Lanes second = load_fours(floats + 4, floats + 2 * lanes - 4);
  return {evens(first, second), odds(first, second)};
}

/// A colour's bytes may spell a NaN, so they are only ever moved or masked.
inline Lanes load(const Color* at) {
  Lanes colors;
  std::memcpy(static_cast<void*>(&colors), at, sizeof colors);
  return colors;
}

inline Lanes broadcast(Color color) {
  std::int32_t word = 0;
  std::memcpy(&word, &color, sizeof word);
  return xsimd::bitwise_cast<Lanes>(xsimd::batch<std::int32_t, Lanes::arch_type>(word));
}

/// One rib in each lane. The arrays run from the left rim to the right one.
struct Ribs {
  std::array<Vectors, 4> positions;
  std::array<Lanes, 4> colors;
  std::array<Lanes, 4> us;
  std::array<Lanes, 4> vs;
};

template <std::size_t Index>
[[gnu::always_inline]] inline Lanes rib_field(const Ribs& ribs) {
  static_assert(sizeof(Vertex) == 5 * sizeof(float));
  constexpr std::size_t field = Index % 5;
  constexpr std::size_t k = Index / 5 % 4;
  if constexpr (field < 2) {
    return field == 0 ? ribs.positions[k].x : ribs.positions[k].y;
  } else {
    return (field == 2 ? ribs.colors : (field == 3 ? ribs.us : ribs.vs))[k];
  }
}

/// The four floats from `First` on, when the ribs in a group of four lanes are laid end to end.
template <std::size_t First>
[[gnu::always_inline]] inline Lanes rib_window(const Ribs& ribs) {
  constexpr std::size_t lane = First / 20;
  constexpr auto zip = lane < 2 ? zip_low : zip_high;
  constexpr auto zip_again = lane % 2 == 0 ? zip_low : zip_high;
  return zip_again(zip(rib_field<First>(ribs), rib_field<First + 2>(ribs)),
                   zip(rib_field<First + 1>(ribs), rib_field<First + 3>(ribs)));
}

template <std::size_t First, std::size_t... Pair>
[[gnu::always_inline]] inline void transpose_ribs(const Ribs& ribs, float* out,
                                                  std::index_sequence<Pair...> /*pairs*/) {
  (store_fours(rib_window<First + 8 * Pair>(ribs), rib_window<First + 8 * Pair + 4>(ribs),
               out + First + 8 * Pair, 80),
   ...);
}

/// Whether `out` lies half a vector off the processor's grid, where a store takes twice as long.
inline bool is_skewed(const void* out) {
  return lanes == 8 && (reinterpret_cast<std::uintptr_t>(out) & 16) != 0;
}

/// Stores every lane's rib, one after another. `Skewed` only makes that faster, where it `is_skewed`.
template <bool Fringed, bool Skewed = false>
[[gnu::always_inline]] inline void store_ribs(const Ribs& ribs, void* vertices) {
  if constexpr (Fringed && Skewed && lanes == 8) {
    auto* out = static_cast<float*>(vertices);
    store_ends(rib_window<0>(ribs), rib_window<76>(ribs), out, 80);
    transpose_ribs<4>(ribs, out, std::index_sequence<2, 0, 3, 1, 4, 7, 5, 8, 6>{});
  } else if constexpr (Fringed) {
    // In this order, the fewest half-used interleavings wait in registers.
    transpose_ribs<0>(ribs, static_cast<float*>(vertices),
                      std::index_sequence<0, 3, 1, 4, 2, 5, 8, 6, 9, 7>{});
  } else {
    std::array<float, 20 * lanes> whole;
    store_ribs<true>(ribs, whole.data());
    for (std::ptrdiff_t lane = 0; lane < lanes; ++lane) {
      std::memcpy(static_cast<float*>(vertices) + 10 * lane, &whole[20 * lane + 5], 2 * sizeof(Vertex));
    }
  }
}

/// Stores the start of a `link_pattern`, for ribs that follow one another from vertex `first`.
[[gnu::always_inline]] inline void store_links(const std::uint16_t* pattern, std::uint32_t first,
                                               std::size_t index_count, IndexWidth width, void* indices) {
  using Shorts = xsimd::batch<std::uint16_t>;
  if (width == IndexWidth::bits16) [[likely]] {
    auto* out = static_cast<std::uint16_t*>(indices);
    const Shorts base(static_cast<std::uint16_t>(first));
    for (std::size_t i = 0; i < index_count; i += Shorts::size) {
      (Shorts::load_unaligned(pattern + i) + base).store_unaligned(out + i);
    }
  } else {
    using Longs = xsimd::batch<std::uint32_t>;
    auto* out = static_cast<std::uint32_t*>(indices);
    for (std::size_t i = 0; i < index_count; i += Longs::size) {
      std::array<std::uint32_t, Longs::size> wide;
      std::copy_n(pattern + i, wide.size(), wide.begin());
      (Longs::load_unaligned(wide.data()) + Longs(first)).store_unaligned(out + i);
    }
  }
}

[[gnu::always_inline]] inline void link_ribs(MeshWriter& writer, const std::uint16_t* pattern,
                                             std::uint32_t first, std::size_t index_count) {
  std::uint8_t* out = writer.next_index();
  writer.wrote_indices(index_count);
  store_links(pattern, first, index_count, writer.format().index_width, out);
}

}  // namespace hariko::HARIKO_ISA
