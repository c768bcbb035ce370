#include "scene/baked_shadows.h"

#include "hariko/shadow_shape.h"
#include "io/error.h"
#include "material/linear_color.h"
#include "scene/model_objects.h"

namespace hariko::scene {
namespace {

/// Views what it adds to `positions`.
std::vector<ShadowCaster> casters_of(const Scene& scene, std::vector<std::vector<Vec3>>& positions,
                                     const std::string& file) {
  std::vector<ShadowCaster> casters;
  for (const Object& object : scene.objects) {
    if (!object.is_caster()) {
      continue;
    }
    if (object.crowd) {
      io::fail(file,
               "an impostor has no triangles to cast from; use its model, or give it \"shadow\": false");
    }
    std::vector<Vec3>& own = positions.emplace_back();
    for (const SurfaceVertex& vertex : object.geometry->vertices) {
      own.push_back(vertex.position);
    }
    casters.push_back({own, object.geometry->indices, object.transform});
  }
  return casters;
}

}  // namespace

io::OwnedModel bake_shadows(const Scene& scene, float lift, const std::string& file) {
  if (!scene.receiver) {
    io::fail(file, "the scene has no \"table\" for shadows to fall on");
  }
  std::vector<std::vector<Vec3>> positions;
  const std::vector<ShadowCaster> casters = casters_of(scene, positions, file);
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
  return model_of(all, {},
                  {.base_color = material::linear(scene.shadows.color), .alpha_mode = AlphaMode::blend});
}

}  // namespace hariko::scene
