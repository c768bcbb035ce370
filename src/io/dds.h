// GPU-compressed textures.
#pragma once

#include <span>

#include "hariko/image.h"
#include "io/file.h"

namespace hariko::io {

/// A DirectDraw Surface in BC3 (DXT5), one byte a pixel. Each level is half the one before it.
Bytes encode_dds(std::span<const ImageView> levels);

}  // namespace hariko::io
