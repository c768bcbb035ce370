// The sprites of the squid game.
#pragma once

#include "io/image_file.h"

namespace hariko::demo {

/// A plump golden star with a face, on a clear square.
io::Image star_sprite(int size);
/// A squid that swims upwards, on a clear square.
io::Image squid_sprite(int size);
io::Image night_sky(int width, int height);
/// For an edge strip: ink that soaks in from a cut. It repeats along U.
io::Image ink_edge();

}  // namespace hariko::demo
