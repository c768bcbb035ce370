#pragma once

#include "capi/handles.h"

namespace hariko::capi {

/// Checks what C++'s types would have guaranteed; `validate` checks the rest. The model is viewed in
/// place, except for its clips: in C++ they have names, so `clips` holds their copies.
Status read_model(const hariko_model* given, Buffer<ModelClip>& clips, Model& model);

}  // namespace hariko::capi
