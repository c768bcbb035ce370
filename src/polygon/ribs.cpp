#include "polygon/ribs.h"

namespace hariko::fringe {
namespace {

/// Vector loads run past the last index that they need.
constexpr std::size_t padding = 32;

/// A build for the web fills the patterns at their first use, as rising numbers compress badly.
template <bool Fringed, bool Clockwise>
#ifndef __wasm__
constexpr
#endif
    auto
    make_pattern() {
  constexpr std::uint32_t size = rib_size(Fringed);
  constexpr std::array<std::uint32_t, 6> quad = {1, size + 1, size, 1, size, 0};
  constexpr std::array<std::uint32_t, 6> mirrored = {1, size, size + 1, 1, 0, size};
  std::array<std::uint16_t, max_links * link_size(Fringed) + padding> pattern{};
  std::size_t count = 0;
  for (std::uint32_t link = 0; link < max_links; ++link) {
    for (std::uint32_t strip = 0; strip + 1 < size; ++strip) {
      for (const std::uint32_t corner : Clockwise ? mirrored : quad) {
        pattern[count++] = static_cast<std::uint16_t>(link * size + strip + corner);
      }
    }
  }
  return pattern;
}

template <bool Fringed, bool Clockwise>
const std::uint16_t* pattern() {
  static const auto indices = make_pattern<Fringed, Clockwise>();
  return indices.data();
}

/// By winding, then by end.
constexpr auto end_patterns = [] {
  std::array<std::array<std::uint16_t, padding>, 4> patterns{};
  for (std::size_t i = 0; i < patterns.size(); ++i) {
    constexpr std::array<std::size_t, 6> mirrored = {0, 2, 1, 3, 5, 4};
    for (std::size_t k = 0; k < mirrored.size(); ++k) {
      patterns[i][k] = static_cast<std::uint16_t>(end_fringe(0, i % 2 == 1)[i < 2 ? k : mirrored[k]]);
    }
  }
  return patterns;
}();

}  // namespace

const std::uint16_t* end_pattern(bool at_end, bool clockwise) {
  return end_patterns[(clockwise ? 2 : 0) + (at_end ? 1 : 0)].data();
}

const std::uint16_t* link_pattern(bool fringed, bool clockwise) {
  if (fringed) {
    return clockwise ? pattern<true, true>() : pattern<true, false>();
  }
  return clockwise ? pattern<false, true>() : pattern<false, false>();
}

}  // namespace hariko::fringe
