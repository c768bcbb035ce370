// The sample brush.
#pragma once

#include "io/image_file.h"

namespace hariko::demo {

/// White bristle marks that start wet and run dry.
io::Image brush_texture();

}  // namespace hariko::demo
