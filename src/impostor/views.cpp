// The view grid on the CPU: the shader's own source, over reproducible trigonometry.
#include "core/trigonometry.h"
// After core/runtime.h, whose pragma must cover glm's arithmetic too.
#include <glm/glm.hpp>

#include "hariko/impostor.h"

namespace hariko {
namespace {

using glm::abs, glm::clamp, glm::floor, glm::inversesqrt, glm::max, glm::min, glm::sqrt;
using glm::vec2, glm::vec3, glm::vec4;

float sin(float angle) {
  return static_cast<float>(reproducible::sin(angle));
}

float cos(float angle) {
  return static_cast<float>(reproducible::cos(angle));
}

float hk_atan2(float y, float x) {
  return static_cast<float>(reproducible::atan2(y, x));
}

float hk_fwidth(float /*value*/) {
  return 0;
}

#define HK_FN [[maybe_unused]]
#include "impostor_views.glsl"

hk_view_grid shader_grid(const ViewGrid& grid) {
  return {static_cast<int>(grid.layout), vec2(max(grid.columns, 2), max(grid.rows, 2))};
}

ViewAxes axes_of(vec3 right, vec3 to_eye) {
  const vec3 up = glm::cross(to_eye, right);
  return {{right.x, right.y, right.z}, {up.x, up.y, up.z}, {to_eye.x, to_eye.y, to_eye.z}};
}

vec3 unit_direction(Vec3 v) {
  return glm::normalize(glm::dvec3(v.x, v.y, v.z));
}

}  // namespace

ViewAxes view_axes(const ViewGrid& grid, int view) {
  const int row = view / max(grid.columns, 1);
  const hk_view found = hk_view_at(shader_grid(grid), vec2(view - row * grid.columns, row), 1);
  return axes_of(found.right, found.to_eye);
}

ViewAxes view_axes(Vec3 to_eye) {
  const vec3 direction = unit_direction(to_eye);
  return axes_of(hk_view_right(direction), direction);
}

ViewChoice nearest_view(const ViewGrid& grid, Vec3 to_eye, Vec3 up) {
  if (!is_finite(to_eye) || !is_finite(up) || to_eye == Vec3{}) {
    return {};
  }
  const vec3 direction = unit_direction(to_eye);
  const hk_view nearest = hk_nearest_view(shader_grid(grid), direction);
  const vec3 sideways = glm::cross(vec3(up.x, up.y, up.z), direction);
  const vec3 screen_right = sideways == vec3(0) ? hk_view_right(direction) : sideways;
  const vec3 screen_up = glm::cross(direction, screen_right);
  return {static_cast<int>(nearest.cell.y) * grid.columns + static_cast<int>(nearest.cell.x),
          hk_atan2(glm::dot(nearest.right, screen_up), glm::dot(nearest.right, screen_right))};
}

}  // namespace hariko
