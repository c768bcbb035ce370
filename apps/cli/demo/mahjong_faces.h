// The picture on every side of a set of mahjong tiles.
#pragma once

#include "io/image_file.h"

namespace hariko::demo {

/// Nine each of characters, circles and bamboo, four winds and three dragons.
inline constexpr int tile_kinds = 34;
/// The cells after the faces. A side runs from the back (V = 0) to the face (V = 1).
inline constexpr int tile_side_cell = tile_kinds;
inline constexpr int tile_back_cell = tile_kinds + 1;

io::Image mahjong_atlas();

/// Where a UV within one cell lies in the atlas.
Vec2 mahjong_uv(int cell, Vec2 uv);

}  // namespace hariko::demo
