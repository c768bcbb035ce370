#include "scene/scene.h"

#include <algorithm>

#include "core/runtime.h"

namespace hariko::scene {

void Scene::add_table(Object table) {
  table.is_table = true;
  receiver = top_of(table.geometry->bounds(), table.transform);
  objects.push_back(std::move(table));
}

ShadowMode Scene::shadow_mode() const {
  if (!receiver || shadows.mode != ShadowMode::automatic) {
    return receiver ? shadows.mode : ShadowMode::off;
  }
  const bool needs_mask = shadows.softness > 0 || has_blended_table() || table_displacement() > 0;
  return needs_mask ? ShadowMode::mask : ShadowMode::direct;
}

bool Scene::has_blended_table() const {
  return std::ranges::any_of(
      objects, [](const Object& object) { return object.is_table && object.material.has(material::blend); });
}

float Scene::table_displacement() const {
  float farthest = 0;
  for (const Object& object : objects) {
    farthest = std::max(farthest, object.is_table ? object.material.displacement() : 0);
  }
  return farthest;
}

Receiver top_of(const Bounds& box, const Mat4& transform) {
  const Vec3 u = transform_direction(transform, {box.max.x - box.min.x, 0, 0});
  const Vec3 v = transform_direction(transform, {0, 0, box.min.z - box.max.z});
  const Vec3 corner = transform_point(transform, {box.min.x, box.max.y, box.max.z});
  return is_mirrored(transform) ? Receiver{corner, v, u} : Receiver{corner, u, v};
}

}  // namespace hariko::scene
