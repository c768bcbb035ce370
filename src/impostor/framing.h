// Finds the square that every view shows, and the card that holds the model.
#pragma once

#include "hariko/impostor.h"

namespace hariko::impostor {

/// Sets the plan's box, centre, extent and card, so that they hold every frame of `clip` with one clear
/// pixel round it. `posed` holds the model already, and is left at any frame.
Status frame_model(const Model& model, int clip, PosedModel& posed, ImpostorPlan& plan);

}  // namespace hariko::impostor
