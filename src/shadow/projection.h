// The shadow matrices in doubles, for the code that computes with them.
#pragma once

#include "core/runtime.h"

#include <glm/mat4x4.hpp>

#include "hariko/shadow.h"

namespace hariko::shadow {

struct Projection {
  bool casts = false;
  /// To (u, v, height, 1).
  glm::dmat4 to_receiver{1};
  /// Onto the plane, with w = 1 on it and w = 0 at the light's height.
  glm::dmat4 to_plane{1};
  double ceiling = 0;
};

Result<Projection> projection_of(const Receiver& receiver, Vec4 light);

inline glm::dvec3 widen(Vec3 v) {
  return {v.x, v.y, v.z};
}

inline Vec3 narrow(const glm::dvec3& v) {
  return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

}  // namespace hariko::shadow
