// The "impostor" entries of a scene document. docs/impostors.md describes the fields.
#pragma once

#include "io/json.h"
#include "scene/crowd.h"

namespace hariko::scene {

/// Everything but the sheet and the mesh. Throws FileError.
Crowd read_crowd(const io::Json& entry);

}  // namespace hariko::scene
