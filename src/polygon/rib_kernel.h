// Writes ribs and the indices between them with SIMD, for the frame and stroke kernels.
//
// A rib is 20 floats. Its vectors are put together from broadcast values by constant blends, which
// costs less than transposing arrays of coordinates.
#pragma once

#include <utility>

#include "core/simd.h"
#include "polygon/ribs.h"

namespace hariko::HARIKO_ISA {

inline constexpr std::size_t lanes = Floats::size;
using Vectors = Vector2<Floats>;

inline Floats load(const float* at) {
  return Floats::load_unaligned(at);
}

inline Vectors load(const float* x, const float* y) {
  return {load(x), load(y)};
}

/// The colour's bytes in every lane. They may spell a NaN, so they are only ever blended or masked.
inline Floats broadcast(Color color) {
  std::int32_t bits = 0;
  std::memcpy(&bits, &color, sizeof bits);
  return xsimd::bitwise_cast<Floats>(Ints(bits));
}

/// Sets of a rib's floats, one bit each.
template <bool Fringed>
struct RibFields {
  static constexpr std::uint32_t vertex_floats = sizeof(Vertex) / sizeof(float);
  static constexpr std::uint32_t floats = fringe::rib_size(Fringed) * vertex_floats;
  static constexpr std::uint32_t all = (1U << floats) - 1;

  static constexpr std::uint32_t x = 0b00001'00001'00001'00001 & all;
  static constexpr std::uint32_t y = x << 1;
  static constexpr std::uint32_t color = x << 2;
  static constexpr std::uint32_t u = x << 3;
  static constexpr std::uint32_t v = x << 4;
  static constexpr std::uint32_t rims = Fringed ? 0b11111'00000'00000'11111 : 0;
  static constexpr std::uint32_t right = all >> (floats / 2) << (floats / 2);
};

/// One of the vectors that make up a rib.
template <bool Fringed, std::size_t Index>
struct RibPart : RibFields<Fringed> {
  static constexpr std::size_t index = Index;

  /// `chosen` in the lanes that hold one of `Fields`, and `other` in the rest.
  template <std::uint32_t Fields>
  static Floats pick(Floats chosen, Floats other) {
    if constexpr (share(Fields) == 0) {
      return other;
    } else if constexpr (share(Fields) == share(RibFields<Fringed>::all)) {
      return chosen;
    } else {
      const auto mask = xsimd::make_batch_bool_constant<Ints, Lanes<share(Fields)>>();
      return xsimd::bitwise_cast<Floats>(
          xsimd::select(mask, xsimd::bitwise_cast<Ints>(chosen), xsimd::bitwise_cast<Ints>(other)));
    }
  }

  /// One point in the position of every vertex.
  static Floats pair(Floats xs, Floats ys) { return pick<RibPart::y>(ys, xs); }

  /// A value for each of the four vertices, from left to right.
  static Floats across(Floats left_rim, Floats left_core, Floats right_core, Floats right_rim) {
    return pick<RibPart::right>(pick<RibPart::rims>(right_rim, right_core),
                                pick<RibPart::rims>(left_rim, left_core));
  }

  /// The finished vector. `paint` holds the colours and Vs of every part.
  static Floats painted(Floats positions, Floats us, const Floats* paint) {
    return pick < RibPart::color | RibPart::v > (paint[Index], pick<RibPart::u>(us, positions));
  }

 private:
  template <std::uint32_t Bits>
  struct Lanes {
    static constexpr bool get(std::size_t lane, std::size_t /*count*/) { return (Bits >> lane & 1) != 0; }
  };

  static constexpr std::uint32_t share(std::uint32_t fields) {
    return fields >> (Index * lanes) & ((1U << lanes) - 1);
  }
};

template <bool Fringed>
inline constexpr std::size_t rib_parts = (RibFields<Fringed>::floats + lanes - 1) / lanes;

/// Stores `make(part)` for each `RibPart`. The last may run past the rib.
template <bool Fringed, class Make>
[[gnu::always_inline]] inline void store_rib(void* out, Make make) {
  auto* floats = static_cast<float*>(out);
  [&]<std::size_t... Index>(std::index_sequence<Index...>) {
    (make(RibPart<Fringed, Index>{}).store_unaligned(floats + Index * lanes), ...);
  }(std::make_index_sequence<rib_parts<Fringed>>{});
}

/// Writes the start of a `link_pattern`, for ribs that follow one another from vertex `first`.
inline void link_ribs(MeshWriter& writer, const std::uint16_t* pattern, std::uint32_t first,
                      std::size_t index_count) {
  using Shorts = xsimd::batch<std::uint16_t>;
  if (writer.format().index_width == IndexWidth::bits16) {
    auto* out = reinterpret_cast<std::uint16_t*>(writer.next_index());
    const Shorts base(static_cast<std::uint16_t>(first));
    for (std::size_t i = 0; i < index_count; i += 2 * Shorts::size) {
      (Shorts::load_unaligned(pattern + i) + base).store_unaligned(out + i);
      (Shorts::load_unaligned(pattern + i + Shorts::size) + base).store_unaligned(out + i + Shorts::size);
    }
  } else {
    auto* out = reinterpret_cast<std::uint32_t*>(writer.next_index());
    for (std::size_t i = 0; i < index_count; ++i) {
      out[i] = first + pattern[i];
    }
  }
  writer.wrote_indices(index_count);
}

}  // namespace hariko::HARIKO_ISA
