// Reads glTF 2.0, as text or binary.
#pragma once

#include <string_view>

#include "io/model_sources.h"

namespace hariko::io {

/// Fills `owned` with the default scene, and leaves its images to `sources`. Throws FileError.
void read_gltf(std::string_view file, ModelSources& sources, OwnedModel& owned);

}  // namespace hariko::io
