#include "capi/handles.h"

using namespace hariko;
using namespace hariko::capi;

struct hariko_trail : Handle<Trail> {
  using Handle::Handle;
};

struct hariko_ribbon : Handle<Ribbon> {
  using Handle::Handle;
};

namespace hariko::capi {

HARIKO_OPTIONS(hariko_trail_options, TrailOptions) {
  to.value(c.capacity, native.capacity);
  to.value(c.lifetime, native.lifetime);
  to.value(c.spacing, native.spacing);
  to.value(c.final_width, native.final_width);
  to.value(c.final_color, native.final_color);
}

HARIKO_OPTIONS(hariko_ribbon_style, RibbonStyle) {
  to.value(c.width, native.width);
  to.value(c.color, native.color);
  to.value(c.texture_rate, native.texture_rate);
  to.value(c.texture_offset, native.texture_offset);
}

}  // namespace hariko::capi

constexpr const char* bad_time = "the time is not finite";

void hariko_trail_options_defaults(hariko_trail_options* options) {
  write({}, options);
}

hariko_error hariko_trail_create(const hariko_trail_options* options, const hariko_allocator* allocator,
                                 hariko_trail** trail, hariko_status* status) {
  return create(allocator, trail, status, [&](hariko_trail& made) {
    TrailOptions chosen;
    HARIKO_TRY(read(options, chosen));
    return all_finite(chosen.lifetime, chosen.spacing)
               ? adopt(Trail::create(chosen, made.allocator), made)
               : invalid_input("a trail's lifetime and spacing must be finite");
  });
}

void hariko_trail_destroy(hariko_trail* trail) {
  destroy(trail);
}

hariko_error hariko_trail_move_to(hariko_trail* trail, float x, float y, float z, double time,
                                  hariko_status* status) {
  HARIKO_NOT_NULL(trail);
  return report(trail->object.move_to({x, y, z}, time), status);
}

hariko_error hariko_trail_clear(hariko_trail* trail, hariko_status* status) {
  HARIKO_NOT_NULL(trail);
  trail->object.clear();
  return report({}, status);
}

hariko_error hariko_trail_points(hariko_trail* trail, double now, const hariko_ribbon_point** points,
                                 size_t* point_count, hariko_status* status) {
  HARIKO_NOT_NULL(trail, points, point_count);
  HARIKO_REQUIRE(all_finite(now), bad_time);
  lend(trail->object.points(now), points, point_count);
  return report({}, status);
}

hariko_error hariko_trail_flat_points(hariko_trail* trail, double now, const hariko_stroke_point** points,
                                      size_t* point_count, hariko_status* status) {
  HARIKO_NOT_NULL(trail, points, point_count);
  HARIKO_REQUIRE(all_finite(now), bad_time);
  lend(trail->object.flat_points(now), points, point_count);
  return report({}, status);
}

hariko_error hariko_trail_draw(hariko_trail* trail, double now, hariko_brush* brush, hariko_mesh* mesh,
                               hariko_status* status) {
  HARIKO_NOT_NULL(trail, brush, mesh);
  HARIKO_REQUIRE(all_finite(now), bad_time);
  return report(brush->object.draw(trail->object.flat_points(now), mesh->object), status);
}

void hariko_ribbon_point_defaults(hariko_ribbon_point* point) {
  give({}, point);
}

void hariko_ribbon_style_defaults(hariko_ribbon_style* style) {
  write({}, style);
}

hariko_error hariko_ribbon_create(const hariko_mesh_format* format, const hariko_allocator* allocator,
                                  hariko_ribbon** ribbon, hariko_status* status) {
  return create(allocator, ribbon, status, [&](hariko_ribbon& made) {
    MeshFormat chosen;
    HARIKO_TRY(read(format, chosen));
    made.object = Ribbon(chosen, made.allocator);
    return Status{};
  });
}

void hariko_ribbon_destroy(hariko_ribbon* ribbon) {
  destroy(ribbon);
}

hariko_error hariko_ribbon_build(hariko_ribbon* ribbon, const hariko_ribbon_point* points, size_t point_count,
                                 const hariko_ribbon_style* style, const hariko_vec4* eye,
                                 hariko_ribbon_view* view, hariko_status* status) {
  HARIKO_NOT_NULL(ribbon, eye, view);
  HARIKO_ARRAY(points, point_count);
  RibbonStyle chosen;
  HARIKO_CHECK(read(style, chosen));
  HARIKO_CHECK(ribbon->object.build(native(points, point_count), chosen, native(*eye)));
  lend(ribbon->object.vertices(), &view->vertices, &view->vertex_count);
  lend(ribbon->object.indices(), &view->indices, &view->index_count);
  return report({}, status);
}
