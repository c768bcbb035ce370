// Reads OBJ and FBX files through assimp.
#pragma once

#include "io/model_sources.h"

namespace hariko::io {

/// Fills `owned` from the file at `sources.path()`, and leaves its images to `sources`.
/// Throws FileError.
void read_with_assimp(ModelSources& sources, OwnedModel& owned);

}  // namespace hariko::io
