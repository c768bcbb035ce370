#include "polygon/ribs.h"

namespace hariko::fringe {
namespace {

/// Vector loads run past the last index that they need.
constexpr std::size_t padding = MeshWriter::overrun_index_bytes / sizeof(std::uint16_t);

template <bool Fringed, bool Clockwise>
constexpr auto make_pattern() {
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
constexpr auto pattern = make_pattern<Fringed, Clockwise>();

}  // namespace

const std::uint16_t* link_pattern(bool fringed, bool clockwise) {
  if (fringed) {
    return clockwise ? pattern<true, true>.data() : pattern<true, false>.data();
  }
  return clockwise ? pattern<false, true>.data() : pattern<false, false>.data();
}

}  // namespace hariko::fringe
