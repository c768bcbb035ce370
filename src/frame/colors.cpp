#include "frame/colors.h"

namespace hariko::frame {

PairColors between(const PairColors& from, const PairColors& to, float fraction) {
  return {fringe::blend(from[outer], to[outer], fraction), fringe::blend(from[inner], to[inner], fraction)};
}

PairColors core_colors(PairColors band, Color fill, float strength) {
  if (strength == 1) {
    return band;
  }
  for (Color& color : band) {
    color = fringe::faded(color, strength, 1);
  }
  if (fill.a == 0) {
    return band;
  }
  const int filled = fringe::faded(fill, 1 - strength, 1).a;
  const int alpha = std::clamp(band[inner].a + filled, 1, 255);
  const Color mixed =
      fringe::blend(band[inner], fill, static_cast<float>(filled) / static_cast<float>(alpha));
  // Alpha is straight, so a faint outer core in the band's own colour would tint the whole ramp.
  PairColors cores = {fringe::blend(mixed, band[outer], strength * (2 - strength)), mixed};
  cores[outer].a = band[outer].a;
  cores[inner].a = static_cast<std::uint8_t>(alpha);
  return cores;
}

}  // namespace hariko::frame
