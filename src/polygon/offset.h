// The raw offset curve of a region.
#pragma once

#include "hariko/polygon.h"
#include "polygon/shape_rings.h"

namespace hariko::exact {

/// Replaces `out` with rings that wind positively around exactly the offset region (Chen and McMains,
/// "Polygon offsetting by computing winding numbers", 2005). `rings` have their solid on the left.
Status raw_offset(std::span<const Ring> rings, double distance, const OffsetOptions& options, RingList& out);

}  // namespace hariko::exact
