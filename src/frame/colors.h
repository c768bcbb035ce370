// The colours across a frame's band.
#pragma once

#include "frame/blocks.h"
#include "polygon/ribs.h"

namespace hariko::frame {

/// Indexed by `FrameEdge`.
using PairColors = std::array<Color, 2>;

PairColors between(const PairColors& from, const PairColors& to, float fraction);

/// The colours at the two cores of a band that covers `strength` of its fringe's width, from 0 to 1. At the
/// inner core any fill covers the rest.
PairColors core_colors(PairColors band, Color fill, float strength);

/// The colour at the inner rim, where the band gives way to the fill or to nothing.
inline Color inner_rim_color(Color band, Color fill) {
  return fill.a > 0 ? fill : fringe::transparent(band);
}

}  // namespace hariko::frame
