#include "scene/baked_shadows.h"

#include <numeric>
#include <set>

#include "hariko/shadow_shape.h"
#include "io/error.h"
#include "material/linear_color.h"
#include "scene/masked_triangles.h"
#include "scene/model_objects.h"

namespace hariko::scene {
namespace {

/// Every caster's triangles in the scene's space, three corners each.
std::vector<Vec3> caster_corners(const Scene& scene, const std::string& file) {
  std::vector<Vec3> corners;
  for (const Object& object : scene.objects) {
    if (!object.is_caster()) {
      continue;
    }
    if (object.crowd) {
      io::fail(file,
               "an impostor has no triangles to cast from; use its model, or give it \"shadow\": false");
    }
    for (const Vec3 corner : masked_triangles(object, corners.size() / 3, file)) {
      corners.push_back(transform_point(object.transform, corner));
    }
  }
  return corners;
}

/// One for each effect that shapes a drawn shadow and cannot shape this one.
std::vector<std::string> warnings_about(const Scene& scene) {
  std::set<std::string> warnings;
  for (const Object& object : scene.objects) {
    for (const material::Effect* effect : object.material.effects()) {
      const bool shapes_it =
          (effect->state & (material::blend | material::discards)) != 0 || effect->moves_vertices();
      if (object.is_caster() && shapes_it && effect->name != "alpha_mask") {
        warnings.insert(fmt::format("the shadow ignores the {} effect", effect->name));
      }
    }
  }
  return {warnings.begin(), warnings.end()};
}

}  // namespace

io::OwnedModel bake_shadows(const Scene& scene, float lift, const std::string& file) {
  if (!scene.receiver) {
    io::fail(file, "the scene has no \"table\" for shadows to fall on");
  }
  if (scene.shadows.mode == ShadowMode::off) {
    io::fail(file, "the scene's shadows are off");
  }
  const std::vector<Vec3> corners = caster_corners(scene, file);
  std::vector<std::uint32_t> indices(corners.size());
  std::iota(indices.begin(), indices.end(), 0);
  const std::array<ShadowCaster, 1> casters = {{{corners, indices}}};
  ShadowShape shape;
  Geometry all;
  for (const Light& light : scene.lights) {
    if (!light.casts_shadow) {
      continue;
    }
    io::require(shape.cast(*scene.receiver, light.position, casters), file);
    const ShadowMesh mesh = io::require(shape.mesh(lift), file);
    Geometry layer = {{}, {mesh.indices.begin(), mesh.indices.end()}};
    for (const Vec3 position : mesh.positions) {
      layer.vertices.push_back({position, mesh.normal});
    }
    all.append(layer);
  }
  if (all.indices.empty()) {
    io::fail(file, "no shadow falls on the table");
  }
  io::OwnedModel baked = model_of(
      all, {}, {.base_color = material::linear(scene.shadows.color), .alpha_mode = AlphaMode::blend});
  baked.warnings = warnings_about(scene);
  return baked;
}

}  // namespace hariko::scene
