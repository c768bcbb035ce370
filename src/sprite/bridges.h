// Joins islands, so that they can share vertices.
#pragma once

#include "polygon/region.h"

namespace hariko::sprite {

/// Appends to `rings` the smallest quads between facing edges of different islands: at most `most`,
/// and only those whose doubled area is at most `dearest`.
Status add_bridges(Buffer<exact::Edge>& rings, std::size_t most, std::int64_t dearest);

}  // namespace hariko::sprite
