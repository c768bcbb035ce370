// Makes a convex part acceptable to a physics engine.
#pragma once

#include <span>

#include "hariko/vector.h"

namespace hariko::cells {

inline constexpr std::size_t most_part_vertices = 8;

/// Takes the first `count` of `corners`, convex and counter-clockwise, in metres, and returns their
/// new count. A part with too short a side, or too little thickness, is only ever grown: trimming it
/// would open a crack between it and its neighbours. `rounding` bounds the error in a coordinate.
std::size_t fit_for_engine(std::span<Vec2, most_part_vertices> corners, std::size_t count, double rounding);

}  // namespace hariko::cells
