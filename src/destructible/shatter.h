// The cracks of a shattering.
#pragma once

#include "hariko/destructible.h"
#include "polygon/shape_rings.h"

namespace hariko::cells {

/// How wide a slice or crack is, in grid steps. Rounding moves each side by less than 1.5, so it
/// never closes.
inline constexpr double gap_steps = 6;

/// Replaces `out` with rings that, under the even-odd rule, cover the cracks between Voronoi cells
/// around (0, 0), and the crack around them all at `rim`. The sites lie within `spread`. All lengths
/// are in grid steps.
Status draw_cracks(const ShatterOptions& options, double spread, double rim, exact::RingList& out);

}  // namespace hariko::cells
