#include "capi/handles.h"

using namespace hariko;
using namespace hariko::capi;

struct hariko_shadow_shape : Handle<ShadowShape> {
  using Handle::Handle;
};

void hariko_receiver_defaults(hariko_receiver* receiver) {
  give({}, receiver);
}

void hariko_shadow_caster_defaults(hariko_shadow_caster* caster) {
  give({}, caster);
}

hariko_error hariko_shadow_matrix(const hariko_vec4* plane, const hariko_vec4* light, hariko_mat4* matrix,
                                  hariko_status* status) {
  HARIKO_NOT_NULL(plane, light, matrix);
  return report(shadow_matrix(native(*plane), native(*light)), matrix, status);
}

hariko_error hariko_receiver_matrix(const hariko_receiver* receiver, hariko_mat4* matrix,
                                    hariko_status* status) {
  HARIKO_NOT_NULL(receiver, matrix);
  return report(receiver_matrix(native(*receiver)), matrix, status);
}

hariko_error hariko_project_shadow(const hariko_receiver* receiver, const hariko_vec4* light,
                                   hariko_shadow_projection* projection, hariko_status* status) {
  HARIKO_NOT_NULL(receiver, light, projection);
  return report(project_shadow(native(*receiver), native(*light)), projection, status);
}

hariko_error hariko_fit_receiver(const hariko_receiver* receiver, const hariko_vec4* lights,
                                 size_t light_count, const hariko_vec3* points, size_t point_count,
                                 float margin, hariko_receiver* fitted, hariko_status* status) {
  HARIKO_NOT_NULL(receiver, fitted);
  HARIKO_ARRAY(lights, light_count);
  HARIKO_ARRAY(points, point_count);
  return report(
      fit_receiver(native(*receiver), native(lights, light_count), native(points, point_count), margin),
      fitted, status);
}

hariko_error hariko_shadow_shape_create(const hariko_allocator* allocator, hariko_shadow_shape** shadow,
                                        hariko_status* status) {
  return create(allocator, shadow, status);
}

void hariko_shadow_shape_destroy(hariko_shadow_shape* shadow) {
  destroy(shadow);
}

hariko_error hariko_shadow_shape_cast(hariko_shadow_shape* shadow, const hariko_receiver* receiver,
                                      const hariko_vec4* light, const hariko_shadow_caster* casters,
                                      size_t caster_count, hariko_status* status) {
  HARIKO_NOT_NULL(shadow, receiver, light);
  HARIKO_ARRAY(casters, caster_count);
  for (const hariko_shadow_caster& caster : std::span(casters, caster_count)) {
    HARIKO_ARRAY(caster.positions, caster.position_count);
    HARIKO_ARRAY(caster.indices, caster.index_count);
  }
  return report(shadow->object.cast(native(*receiver), native(*light), native(casters, caster_count)),
                status);
}

hariko_error hariko_shadow_shape_islands(const hariko_shadow_shape* shadow, const hariko_island** islands,
                                         size_t* island_count, hariko_status* status) {
  HARIKO_NOT_NULL(shadow, islands, island_count);
  lend(shadow->object.polygon().islands(), islands, island_count);
  return report({}, status);
}

hariko_error hariko_shadow_shape_to_world(const hariko_shadow_shape* shadow, const hariko_point* point,
                                          float lift, hariko_vec3* position, hariko_status* status) {
  HARIKO_NOT_NULL(shadow, point, position);
  HARIKO_REQUIRE(all_finite(native(*point), lift), "the point or the lift is not finite");
  give(shadow->object.to_world(native(*point), lift), position);
  return report({}, status);
}

hariko_error hariko_shadow_shape_mesh(hariko_shadow_shape* shadow, float lift, hariko_shadow_mesh* mesh,
                                      hariko_status* status) {
  HARIKO_NOT_NULL(shadow, mesh);
  return report(shadow->object.mesh(lift), mesh, status);
}
