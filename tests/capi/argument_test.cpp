// Every fallible function of hariko.h refuses null pointers, wrong sizes, unknown choices and numbers
// that are not finite.
#include <gmock/gmock.h>

#include "capi/sweep.h"

namespace hariko::testing {
namespace {

#define SWEEP(name, unread, ...) sweeper.sweep("hariko_" #name, unread, hariko_##name, __VA_ARGS__)
/// Declares a struct with its defaults.
#define DEFAULT(type, name) \
  hariko_##type name;       \
  hariko_##type##_defaults(&(name))
/// Declares a handle that lasts to the end of the scope.
#define HANDLE(type, name, maker, ...)                                         \
  hariko_##type* name = nullptr;                                               \
  ASSERT_EQ(hariko_##maker(__VA_ARGS__, &(name), nullptr), HARIKO_ERROR_NONE); \
  const std::shared_ptr<hariko_##type> name##_owner(name, hariko_##type##_destroy)

/// A place for a call's result.
template <class T>
T* out() {
  static T place{};
  return &place;
}

struct Inputs {
  Inputs() {
    pixels.fill({255, 255, 255, 255});
    hariko_affine_defaults(&identity);
  }

  hariko_affine identity;
  std::array<hariko_color, 64> pixels;
  hariko_image image = {pixels.data(), 8, 8, 0};
  hariko_vec2 path[3] = {{0, 0}, {1, 0}, {0, 1}};
  hariko_point points[3] = {{1, 1}, {6, 1}, {1, 6}};
  hariko_vec3 positions[3] = {{0, 1, 0}, {1, 1, 0}, {0, 1, 1}};
  std::uint32_t indices[3] = {0, 1, 2};
  hariko_vec4 light = {0, 5, 1, 1};
};

void sweep_meshes_and_frames(Sweeper& sweeper, Inputs& in) {
  DEFAULT(mesh_format, format);
  HANDLE(mesh, mesh, mesh_create, nullptr, nullptr);
  HANDLE(mesh, other, mesh_create, nullptr, nullptr);
  SWEEP(mesh_create, "", &format, nullptr, out<hariko_mesh*>());
  SWEEP(mesh_clear, "", mesh);
  SWEEP(mesh_append, "", mesh, other);
  SWEEP(mesh_pages, "", mesh, out<const hariko_page*>(), out<size_t>());

  DEFAULT(trace_options, tracing);
  SWEEP(trace_sprite, "core: report:", &in.image, &tracing, mesh, other, nullptr, out<hariko_trace_report>());
  SWEEP(sheet_cell, "", &in.image, 2, 2, 3, out<hariko_pixel_rect>());

  DEFAULT(box_frame, box);
  DEFAULT(balloon_frame, balloon);
  DEFAULT(frame_options, options);
  DEFAULT(frame_shape, shape);
  hariko_frame_pair pairs[2] = {{.outer = {0, 0}, .inner = {0, 1}}, {.outer = {1, 0}, .inner = {1, 1}}};
  shape.pairs = pairs;
  shape.pair_count = 2;
  HANDLE(frame, frame, frame_create, &shape, nullptr);
  auto** made = out<hariko_frame*>();
  SWEEP(frame_create, "", &shape, nullptr, made);
  SWEEP(frame_create_box, "", &box, nullptr, made);
  SWEEP(frame_create_balloon, "", &balloon, nullptr, made);
  SWEEP(frame_create_skewed, "", 0.2F, 1.0F, nullptr, made);
  SWEEP(frame_create_polygon, "", in.path, 3, 1.0F, nullptr, made);
  SWEEP(frame_get_shape, "", frame, out<hariko_frame_shape>());
  SWEEP(frame_set_shape, "", frame, &shape);
  SWEEP(frame_draw, "", frame, &options, mesh);
  SWEEP(frame_draw_many, "", frame, &options, 1, mesh);
  hariko_frame_handle handle = {1, HARIKO_FRAME_EDGE_INNER};
  hariko_vec2 size = {10, 10};
  SWEEP(frame_handle_position, "", frame, &handle, &size, &in.identity, out<hariko_point>());
  SWEEP(frame_pick, "", frame, in.points, 2.0, &size, &in.identity, out<hariko_frame_handle>());
  SWEEP(frame_drag, "", frame, &handle, in.points, &size, &in.identity);
}

void sweep_strokes(Sweeper& sweeper, Inputs& in) {
  DEFAULT(stroke_style, style);
  float dashes[] = {2, 1};
  style.dashes = dashes;
  style.dash_count = 2;
  HANDLE(mesh, mesh, mesh_create, nullptr, nullptr);
  HANDLE(brush, brush, brush_create, nullptr, nullptr);
  DEFAULT(stroke_point, point);
  std::uint32_t count = 3;
  SWEEP(brush_create, "", &style, nullptr, out<hariko_brush*>());
  SWEEP(brush_set_style, "", brush, &style);
  SWEEP(brush_draw, "closed", brush, in.path, 3, 0, mesh);
  SWEEP(brush_draw_varying, "closed", brush, &point, 1, 0, mesh);
  SWEEP(brush_draw_many, "", brush, in.path, 3, &count, 1, mesh);

  DEFAULT(pen_options, options);
  DEFAULT(mesh_format, format);
  DEFAULT(pen_sample, sample);
  DEFAULT(pen_sample, predicted);
  HANDLE(pen, pen, pen_create, nullptr, nullptr, nullptr, nullptr);
  SWEEP(pen_create, "", &style, &options, &format, nullptr, out<hariko_pen*>());
  SWEEP(pen_begin, "", pen);
  SWEEP(pen_add, "", pen, &sample, 1, &predicted, 1);
  SWEEP(pen_end, "", pen);
  SWEEP(pen_take_view, "", pen, out<hariko_pen_view>());
  SWEEP(pen_append_to, "", pen, mesh);
  SWEEP(pen_points, "", pen, &sample, 1, out<const hariko_stroke_point*>(), out<size_t>());

  DEFAULT(trail_options, ageing);
  DEFAULT(ribbon_style, ribbon_style);
  DEFAULT(ribbon_point, ribbon_point);
  HANDLE(trail, trail, trail_create, nullptr, nullptr);
  HANDLE(ribbon, ribbon, ribbon_create, nullptr, nullptr);
  SWEEP(trail_create, "", &ageing, nullptr, out<hariko_trail*>());
  SWEEP(trail_move_to, "", trail, 1.0F, 2.0F, 3.0F, 4.0);
  SWEEP(trail_points, "", trail, 4.0, out<const hariko_ribbon_point*>(), out<size_t>());
  SWEEP(trail_flat_points, "", trail, 4.0, out<const hariko_stroke_point*>(), out<size_t>());
  SWEEP(trail_draw, "", trail, 4.0, brush, mesh);
  SWEEP(trail_clear, "", trail);
  SWEEP(ribbon_create, "", &format, nullptr, out<hariko_ribbon*>());
  SWEEP(ribbon_build, "", ribbon, &ribbon_point, 1, &ribbon_style, &in.light, out<hariko_ribbon_view>());
}

void sweep_polygons(Sweeper& sweeper, Inputs& in) {
  DEFAULT(alpha_outline, outline);
  DEFAULT(offset_options, offset);
  hariko_shape disc;
  hariko_shape ring;
  hariko_shape_circle(&disc, 4, 4, 3);
  hariko_shape_ring(&ring, in.points, 3);
  HANDLE(polygon, polygon, polygon_create, nullptr);
  SWEEP(polygon_create, "", nullptr, out<hariko_polygon*>());
  SWEEP(polygon_assign, "", polygon, &disc);
  SWEEP(polygon_assign_image, "", polygon, &in.image, &outline);
  SWEEP(polygon_combine, "second.a second.b second.radius", polygon, HARIKO_BOOLEAN_UNITE, &disc, &ring);
  SWEEP(polygon_offset, "", polygon, 1.0, &offset);
  SWEEP(polygon_simplify, "", polygon, 0.1);
  SWEEP(polygon_area, "", polygon, out<double>());
  SWEEP(polygon_islands, "", polygon, out<const hariko_island*>(), out<size_t>());
  SWEEP(polygon_get_shape, "", polygon, out<hariko_shape>());
  SWEEP(polygon_triangulate, "", polygon, out<hariko_triangles>());
  SWEEP(polygon_convex_parts, "", polygon, 8, out<const hariko_ring*>(), out<size_t>());
}

void sweep_destructibles(Sweeper& sweeper, Inputs& in) {
  DEFAULT(destructible_options, options);
  DEFAULT(sprite_placement, placement);
  DEFAULT(shatter_options, shatter);
  DEFAULT(collider_options, colliders);
  options.has_bounds = options.has_uv = 1;
  hariko_box box = options.bounds = {{-20, -20}, {20, 20}};
  hariko_shape disc;
  hariko_shape bite;
  hariko_shape_circle(&disc, 4, 4, 6);
  hariko_shape_circle(&bite, 0, 4, 3);
  HANDLE(destructible, solid, destructible_from_shape, &disc, nullptr, nullptr);
  HANDLE(destructible, debris, destructible_create, nullptr);
  auto** made = out<hariko_destructible*>();
  auto* edit = out<hariko_edit>();
  SWEEP(destructible_create, "", nullptr, made);
  SWEEP(destructible_from_shape, "", &disc, &options, nullptr, made);
  SWEEP(destructible_from_image, "placement:", &in.image, &placement, &options, nullptr, made);
  SWEEP(destructible_save, "", solid, out<const uint8_t*>(), out<size_t>());
  SWEEP(destructible_load, "", *out<const uint8_t*>(), *out<size_t>(), nullptr, made);
  SWEEP(destructible_subtract, "debris: edit:", solid, &bite, debris, edit);
  SWEEP(destructible_intersect, "debris: edit:", solid, &disc, debris, edit);
  SWEEP(destructible_add, "edit:", solid, &bite, edit);
  SWEEP(destructible_slice, "edit:", solid, in.points, 3, &in.identity, edit);
  SWEEP(destructible_slice_line, "edit:", solid, in.points, in.points + 1, &in.identity, edit);
  SWEEP(destructible_shatter, "edit:", solid, in.points, &shatter, edit);
  SWEEP(destructible_drop_dust, "edit:", solid, edit);
  SWEEP(destructible_outlines, "", solid, out<const hariko_island*>(), out<size_t>());
  SWEEP(destructible_set_anchors, "", solid, &box, 1);
  SWEEP(destructible_islands, "", solid, out<const hariko_island_info*>(), out<size_t>());
  SWEEP(destructible_detach, "", solid, (*out<const hariko_island_info*>())->id, made);
  SWEEP(destructible_get_info, "", solid, out<hariko_destructible_info>());
  SWEEP(destructible_pages, "", solid, HARIKO_PAGE_SET_ALL, out<const hariko_page*>(), out<size_t>());
  SWEEP(destructible_update_colliders, "", solid, &colliders, out<hariko_collider_changes>());
  SWEEP(destructible_contains, "", solid, 1.0, 1.0, out<hariko_bool>());
  SWEEP(destructible_ray_cast, "", solid, in.points, in.points + 1, out<hariko_ray_hit>());
  SWEEP(destructible_overlaps, "", solid, &bite, out<hariko_bool>());
}

void sweep_shadows(Sweeper& sweeper, Inputs& in) {
  DEFAULT(receiver, table);
  DEFAULT(shadow_caster, caster);
  caster = {in.positions, 3, in.indices, 3, caster.transform};
  hariko_vec4 plane = {0, 1, 0, 0};
  HANDLE(shadow_shape, shadow, shadow_shape_create, nullptr);
  SWEEP(shadow_matrix, "", &plane, &in.light, out<hariko_mat4>());
  SWEEP(receiver_matrix, "", &table, out<hariko_mat4>());
  SWEEP(project_shadow, "", &table, &in.light, out<hariko_shadow_projection>());
  SWEEP(fit_receiver, "", &table, &in.light, 1, in.positions, 3, 0.1F, out<hariko_receiver>());
  SWEEP(shadow_shape_create, "", nullptr, out<hariko_shadow_shape*>());
  SWEEP(shadow_shape_cast, "", shadow, &table, &in.light, &caster, 1);
  SWEEP(shadow_shape_islands, "", shadow, out<const hariko_island*>(), out<size_t>());
  SWEEP(shadow_shape_to_world, "", shadow, in.points, 0.1F, out<hariko_vec3>());
  SWEEP(shadow_shape_mesh, "", shadow, 0.1F, out<hariko_shadow_mesh>());
}

void sweep_models_and_impostors(Sweeper& sweeper, Inputs& in) {
  DEFAULT(model, model);
  DEFAULT(model_node, node);
  DEFAULT(model_material, material);
  hariko_model_primitive primitive = {in.positions, 3, in.indices, 3};
  float numbers[3] = {0, 0, 0};
  hariko_model_channel channel = {.times = numbers, .time_count = 1, .values = numbers, .value_count = 3};
  hariko_model_clip clip = {&channel, 1};
  node.primitives = &primitive;
  node.primitive_count = 1;
  model = {model.struct_size, &node, 1, &material, 1, &in.image, 1, nullptr, 0, &clip, 1};
  HANDLE(posed_model, posed, posed_model_create, nullptr);
  SWEEP(model_validate, "", &model, nullptr);
  const auto validate = [&](hariko_status* status) { return hariko_model_validate(&model, nullptr, status); };
  sweeper.sweep_inside("a node", &node, validate);
  sweeper.sweep_inside("a material", &material, validate);
  sweeper.sweep_inside("a primitive", &primitive, validate);
  sweeper.sweep_inside("a channel", &channel, validate);
  hariko_vec3 normal = {0, 1, 0};
  SWEEP(smooth_normals, "", in.positions, 1, &normal, 1, out<hariko_vec3>(), 1, nullptr);
  SWEEP(model_clip_times, "", &clip, out<float>(), out<float>());
  SWEEP(posed_model_create, "", nullptr, out<hariko_posed_model*>());
  SWEEP(posed_model_pose, "", posed, &model, 0, 0.5F, out<hariko_pose_view>());

  DEFAULT(impostor_options, options);
  options.views = 2;
  options.size = 16;
  hariko_impostor_plan plan;
  HANDLE(baker, baker, baker_create, &model, &options, nullptr, nullptr);
  HANDLE(assembler, assembler, assembler_create, nullptr);
  SWEEP(impostor_options_validate, "", &options);
  SWEEP(baker_create, "", &model, &options, nullptr, nullptr, out<hariko_baker*>());
  SWEEP(baker_get_plan, "", baker, &plan);
  SWEEP(baker_bake, "", baker, 0, out<hariko_impostor_page>());
  SWEEP(impostor_plan_validate, "", &plan);
  SWEEP(impostor_switch_distance, "", &plan, 1.0F, 1080.0F, 1.0F, out<float>());
  SWEEP(impostor_card_corners, "area:", &plan.card, out<std::array<hariko_vec2, 8>>()->data(), 8,
        out<float>());
  SWEEP(view_grid_axes, "", &plan.grid, 3, out<hariko_view_axes>());
  SWEEP(level_view_axes, "", in.positions, out<hariko_view_axes>());
  SWEEP(nearest_views, "", &plan.grid, in.positions, 1, in.positions + 1, out<hariko_view_choice>(), 1);
  std::array<hariko_view_images, 4> views;
  views.fill({in.image, in.image});
  SWEEP(assembler_create, "", nullptr, out<hariko_assembler*>());
  SWEEP(assembler_assemble, "", assembler, &plan, views.data(), 4, nullptr, out<hariko_impostor_page>());
}

TEST(Arguments, EveryFunctionRefusesEveryKindOfWrongOne) {
  Sweeper sweeper;
  Inputs inputs;
  for (const auto part : {sweep_meshes_and_frames, sweep_strokes, sweep_polygons, sweep_destructibles,
                          sweep_shadows, sweep_models_and_impostors}) {
    part(sweeper, inputs);
  }
  EXPECT_THAT(sweeper.missed(), ::testing::IsEmpty());
  EXPECT_GT(sweeper.refusals(), 2000);
}

}  // namespace
}  // namespace hariko::testing
