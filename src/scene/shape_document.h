// The "shape" entries of a scene document.
#pragma once

#include "io/json.h"
#include "scene/geometry.h"

namespace hariko::scene {

Geometry read_shape(const io::Json& entry);

}  // namespace hariko::scene
