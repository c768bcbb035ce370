// The entries of a scene document that are 2D meshes. They lie in the plane z = 0, facing +z.
#pragma once

#include "io/json.h"
#include "scene/scene.h"

namespace hariko::scene {

/// `texture` is what the entry's "texture" names, or null. The objects blend, and show both sides.
Object read_frame(const io::Json& entry, const io::Image* texture);
Object read_stroke(const io::Json& entry, const io::Image* texture);
Object read_sprite(const io::Json& entry, const std::shared_ptr<const io::Image>& image);

}  // namespace hariko::scene
