// The part of a plan that follows from the options and materials alone.
#pragma once

#include "hariko/impostor.h"

namespace hariko::impostor {

/// Everything but the framing. `model` is valid.
Result<ImpostorPlan> plan_bake(const Model& model, const ImpostorOptions& options);

/// Sets the plan's ORM and emission fields from the materials that `parts` use.
void plan_material_maps(const Model& model, std::span<const PosedPart> parts, ImpostorPlan& plan);

inline Pose frame_pose(const ImpostorPlan& plan, int clip, int frame) {
  return {clip, plan.start_seconds + static_cast<float>(frame) * plan.frame_seconds};
}

/// 16 for a slender low-poly model on small tiles: many of its pixels are edges, and they are few, so
/// it costs little. Otherwise 4. The plan must be framed.
int default_samples(const ImpostorPlan& plan, const PosedModel& posed);

}  // namespace hariko::impostor
