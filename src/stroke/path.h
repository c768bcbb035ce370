// A centre line in the form that the kernel reads: one array for each attribute of its nodes.
#pragma once

#include <cstddef>

#include "stroke/nib.h"
#include "stroke/patch.h"

namespace hariko::stroke {

/// A joint's shape depends on this many nodes on each side of it.
inline constexpr std::ptrdiff_t reach = 2;
/// Vector loads run this many nodes past the last one that they need.
inline constexpr std::size_t path_overrun = 16;

/// The kernel measures this many joints before it writes any.
inline constexpr std::ptrdiff_t block_size = 512;

/// The first block that has crowded joints. The kernel writes nothing from its start on.
struct Crowd {
  std::ptrdiff_t block_start = 0;
  std::size_t count = 0;
  /// In order, and counted from the start of the block.
  std::array<std::uint16_t, block_size> joints;
};

/// Neighbouring nodes differ. Each array has `reach` more nodes before its first and after its last:
/// copies of the ends of an open path, or the neighbours round a closed one, whose last node repeats
/// its first.
struct Path {
  const float* x = nullptr;
  const float* y = nullptr;
  /// These three are null when every node has the nib's uniform section.
  const float* core = nullptr;
  const float* rim = nullptr;
  const Color* color = nullptr;
  /// With that section it may be null, for U to follow distance.
  const float* u = nullptr;
  std::ptrdiff_t count = 0;
  bool closed = false;
  /// U per unit of distance; 0 where it does not follow distance.
  float u_rate = 0;
  /// For the uniform section: no segment is shorter, and no coordinate larger.
  float shortest = 0;
  float magnitude = 0;
  /// The joint that no segment leads to: the first, or the last of a knot.
  std::ptrdiff_t begins = 0;
  /// Where there is no array of Us: that of `begins`, or for a call that starts later, of the joint before.
  float u_before = 0;
  /// Where several open strokes lie end to end: the first node of each but the first, in order.
  std::span<const std::uint32_t> later_starts;
  /// Where to record patches, or null.
  Buffer<Patch>* patches = nullptr;
  /// Where to report joints that ribs cannot draw cleanly, or null to draw them anyway.
  Crowd* crowd = nullptr;
  /// For a path of varied sections, what the kernel must remember between one call and the next.
  bool* smooth_before = nullptr;
};

/// Fills in the nodes before and after the `count` that start at `first`.
template <class T>
void pad(T* first, std::ptrdiff_t count, bool closed) {
  for (std::ptrdiff_t i = 1; i <= reach; ++i) {
    first[-i] = first[closed ? count - 1 - i : 0];
    first[count - 1 + i] = first[closed ? i : count - 1];
  }
}

inline Status validate_position(Vec2 position, std::size_t index) {
  if (std::abs(position.x) <= max_stroke_extent && std::abs(position.y) <= max_stroke_extent) {
    return {};
  }
  return invalid_input(
      is_finite(position) ? "a coordinate is beyond the limit of 1e9" : "a point is not finite",
      static_cast<std::uint32_t>(index));
}

}  // namespace hariko::stroke
