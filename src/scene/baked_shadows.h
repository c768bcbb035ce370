// A scene's shadows as plain geometry.
#pragma once

#include <string>

#include "io/model_file.h"
#include "scene/scene.h"

namespace hariko::scene {

/// A translucent mesh of the shadows' colour that lies just above the table, one layer for each light.
/// Alpha masks cut it; other effects that would shape it are named in its warnings, and height does not
/// fade it. Throws FileError, naming `file`, if there is no table, shadows are off, an impostor casts, or
/// no shadow falls.
io::OwnedModel bake_shadows(const Scene& scene, float lift, const std::string& file);

}  // namespace hariko::scene
