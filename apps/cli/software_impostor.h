// shaders/impostor.glsl, run on the CPU for an orthographic camera.
#pragma once

#include <memory>

#include "hariko/impostor.h"

namespace hariko::cli {

/// Colours are linear, and not premultiplied.
struct SurfacePoint {
  Vec3 albedo;
  float alpha = 0;
  Vec3 normal;
  float occlusion = 1;
  Vec3 emission;
  Vec3 position;
};

/// Reads the first mip level, as a supersampled picture does.
class SoftwareImpostor {
 public:
  /// The page's pixels must outlive this object. `to_eye` is of unit length.
  SoftwareImpostor(const ImpostorPlan& plan, const ImpostorPage& page, Vec3 to_eye, bool nearest = false);
  ~SoftwareImpostor();

  /// What the eye sees along the ray through `point`. Alpha is 0 off the card.
  SurfacePoint along(Vec3 point) const;

 private:
  struct State;

  std::unique_ptr<const State> state_;
};

}  // namespace hariko::cli
