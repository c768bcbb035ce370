// Bands are made of ribs: cross-sections of four vertices, from left to right a rim, two cores and a
// rim. Without a fringe a rib is its two cores.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/mesh_writer.h"

namespace hariko::fringe {

constexpr std::uint32_t rib_size(bool fringed) {
  return fringed ? 4 : 2;
}

/// The indices that join one rib to the next.
constexpr std::uint32_t link_size(bool fringed) {
  return 6 * (rib_size(fringed) - 1);
}

/// The most links that one call of `link_ribs` writes.
inline constexpr std::uint32_t max_links = 64;

/// The indices of `max_links` links between ribs that follow one another from vertex 0.
const std::uint16_t* link_pattern(bool fringed, bool clockwise);

constexpr Color transparent(Color color) {
  return {color.r, color.g, color.b, 0};
}

/// `fraction` is from 0 to 1.
inline std::uint8_t blend(std::uint8_t from, std::uint8_t to, float fraction) {
  const float half_up = static_cast<float>(from) + static_cast<float>(to - from) * fraction + 0.5F;
  return static_cast<std::uint8_t>(half_up);
}

inline Color blend(Color from, Color to, float fraction) {
  return {blend(from.r, to.r, fraction), blend(from.g, to.g, fraction), blend(from.b, to.b, fraction),
          blend(from.a, to.a, fraction)};
}

inline Color tinted(Color color, Color tint) {
  if (tint == Color{}) {
    return color;
  }
  const auto product = [](unsigned a, unsigned b) { return static_cast<std::uint8_t>((a * b + 127) / 255); };
  return {product(color.r, tint.r), product(color.g, tint.g), product(color.b, tint.b),
          product(color.a, tint.a)};
}

/// A band thinner than its fringe keeps its ink by fading, as its two ramps cannot narrow further.
inline Color faded(Color color, float thickness, float fringe) {
  if (thickness < fringe) {
    color.a = blend(0, color.a, thickness / fringe);
  }
  return color;
}

/// The rate nearest to `rate` that repeats a whole number of times in `length`.
inline double seamless_rate(double rate, double length) {
  return std::copysign(std::max(std::floor(std::abs(rate) * length + 0.5), 1.0), rate) / length;
}

/// The two triangles of the fringe across the start or the end of a band, whose rib is at vertex `rib`.
constexpr std::array<std::uint32_t, 6> end_fringe(std::uint32_t rib, bool at_end) {
  if (at_end) {
    return {rib + 3, rib, rib + 1, rib + 3, rib + 1, rib + 2};
  }
  return {rib, rib + 3, rib + 2, rib, rib + 2, rib + 1};
}

/// `end_fringe` of a rib at vertex 0, padded as a `link_pattern` is.
const std::uint16_t* end_pattern(bool at_end, bool clockwise);

}  // namespace hariko::fringe
