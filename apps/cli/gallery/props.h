// The models and pictures that the gallery's scenes name.
#pragma once

#include "scene/object_document.h"

namespace hariko::gallery {

/// Provides knot.glb, rainbow.glb, hills.glb, crate.png, sun.png, moon.png, flag.png, ramp.png,
/// leaf.png and grain.png.
scene::ObjectReader props();

}  // namespace hariko::gallery
