// The C structs that have the very bytes of a C++ one, so that arrays of them cross without a copy.
#pragma once

#include <cstddef>
#include <cstring>
#include <span>
#include <type_traits>

#include "hariko/destructible.h"
#include "hariko/frame.h"
#include "hariko/hariko.h"
#include "hariko/impostor.h"
#include "hariko/pen.h"
#include "hariko/shadow_shape.h"
#include "hariko/sprite.h"
#include "hariko/trail.h"

// A pointer and a count mirror a std::span. No assertion can see its private order, so tests do.
#if defined(_GLIBCXX_RELEASE) && _GLIBCXX_RELEASE < 12
#error "the C interface needs libstdc++ 12 or later, whose std::span starts with its pointer"
#endif

namespace hariko::capi {

/// Numbers mirror themselves.
template <class T>
struct Mirror {
  static_assert(std::is_arithmetic_v<T>);
  using Native = T;
};

#define HARIKO_MIRROR(c_type, native_type, same_offsets)                         \
  template <>                                                                    \
  struct Mirror<c_type> {                                                        \
    using C = c_type;                                                            \
    using Native = native_type;                                                  \
    static_assert(sizeof(C) == sizeof(Native) && alignof(C) == alignof(Native)); \
    static_assert(std::is_trivially_copyable_v<Native> && (same_offsets));       \
  }
#define AS(c_field, native_field) (offsetof(C, c_field) == offsetof(Native, native_field))
#define AT(field) AS(field, field)

HARIKO_MIRROR(hariko_allocator, Allocator, AT(allocate) && AT(release) && AT(user));
HARIKO_MIRROR(hariko_vec2, Vec2, AT(x) && AT(y));
HARIKO_MIRROR(hariko_vec3, Vec3, AT(x) && AT(y) && AT(z));
HARIKO_MIRROR(hariko_vec4, Vec4, AT(x) && AT(y) && AT(z) && AT(w));
HARIKO_MIRROR(hariko_mat4, Mat4, AT(m));
HARIKO_MIRROR(hariko_point, Point, AT(x) && AT(y));
HARIKO_MIRROR(hariko_affine, Affine, AT(x_axis) && AT(y_axis) && AT(offset));
HARIKO_MIRROR(hariko_box, Box, AT(min) && AT(max));
HARIKO_MIRROR(hariko_color, Color, AT(r) && AT(g) && AT(b) && AT(a));
HARIKO_MIRROR(hariko_image, ImageView, AT(pixels) && AT(width) && AT(height) && AT(stride));

HARIKO_MIRROR(hariko_vertex, Vertex, AT(position) && AT(color) && AT(uv));
HARIKO_MIRROR(hariko_page, MeshPage,
              AT(id) && AT(vertices) && AS(indices, indices.data) && AS(index_count, indices.count) &&
                  AS(index_width, indices.width));
HARIKO_MIRROR(hariko_mesh_change, MeshChange,
              AT(page) && AT(vertices.begin) && AT(vertices.end) && AT(indices));

HARIKO_MIRROR(hariko_frame_pair, FramePair,
              AT(outer) && AT(inner) && AT(outer_offset) && AT(inner_offset) && AT(outer_color) &&
                  AT(inner_color));
HARIKO_MIRROR(hariko_wobble, Wobble, AT(amplitude) && AT(wavelength) && AT(time) && AT(seed));
HARIKO_MIRROR(hariko_frame_handle, FrameHandle, AT(pair) && AT(edge));

HARIKO_MIRROR(hariko_width_key, WidthKey, AT(at) && AT(width));
HARIKO_MIRROR(hariko_color_key, ColorKey, AT(at) && AT(color));
HARIKO_MIRROR(hariko_stroke_point, StrokePoint, AT(position) && AT(width) && AT(color));
HARIKO_MIRROR(hariko_pen_sample, PenSample, AT(position) && AT(pressure) && AT(time));
HARIKO_MIRROR(hariko_ribbon_point, RibbonPoint, AT(position) && AT(width) && AT(color));
HARIKO_MIRROR(hariko_ribbon_vertex, RibbonVertex, AT(position) && AT(color) && AT(uv));

HARIKO_MIRROR(hariko_pixel_rect, PixelRect, AT(x) && AT(y) && AT(width) && AT(height));
HARIKO_MIRROR(hariko_trace_report, TraceReport,
              AT(vertices) && AT(triangles) && AT(quad_pixels) && AT(visible_pixels) && AT(shaded_pixels) &&
                  AT(opaque_pixels));

HARIKO_MIRROR(hariko_ring, Ring, offsetof(C, points) == 0);
HARIKO_MIRROR(hariko_island, Island, AT(area) && AT(rings));
HARIKO_MIRROR(hariko_triangles, Triangles, AT(origin) && AT(vertices) && AT(indices));

HARIKO_MIRROR(hariko_island_info, IslandInfo,
              AT(id) && AT(area) && AT(centroid) && AT(inertia) && AT(held) && AT(dust));
HARIKO_MIRROR(hariko_island_event, IslandEvent, AT(kind) && AT(island) && AT(other));
HARIKO_MIRROR(hariko_collider, Collider, AT(id) && AT(points) && AT(closed) && AT(before) && AT(after));
HARIKO_MIRROR(hariko_collider_changes, ColliderChanges, AT(replaces_all) && AT(removed) && AT(added));

HARIKO_MIRROR(hariko_receiver, Receiver, AT(corner) && AT(u) && AT(v));
HARIKO_MIRROR(hariko_shadow_projection, ShadowProjection,
              AT(casts) && AT(to_plane) && AT(to_mask) && AT(ceiling));
HARIKO_MIRROR(hariko_shadow_caster, ShadowCaster, AT(positions) && AT(indices) && AT(transform));
HARIKO_MIRROR(hariko_shadow_mesh, ShadowMesh, AT(positions) && AT(indices) && AT(normal));

HARIKO_MIRROR(hariko_model_texture, ModelTexture,
              AT(image) && AT(uv_set) && AT(uv_transform) && AT(wrap_u) && AT(wrap_v) && AT(nearest));
HARIKO_MIRROR(hariko_model_material, ModelMaterial,
              AT(base_color) && AT(base_color_texture) && AT(alpha_mode) && AT(alpha_cutoff) &&
                  AT(double_sided) && AT(normal_texture) && AT(normal_scale) && AT(occlusion_texture) &&
                  AT(occlusion_strength) && AT(roughness) && AT(metallic) && AT(roughness_metal_texture) &&
                  AT(emission) && AT(emission_texture));
HARIKO_MIRROR(hariko_morph_target, MorphTarget, AT(positions) && AT(normals));
HARIKO_MIRROR(hariko_model_primitive, ModelPrimitive,
              AT(positions) && AT(indices) && AT(material) && AT(normals) && AT(tangents) && AT(uvs) &&
                  AT(colors) && AT(joints) && AT(joint_weights) && AT(morph_targets));
HARIKO_MIRROR(hariko_model_node, ModelNode,
              AT(parent) && AT(matrix) && AT(translation) && AT(rotation) && AT(scale) && AT(primitives) &&
                  AT(skin) && AT(morph_weights));
HARIKO_MIRROR(hariko_model_skin, ModelSkin, AT(joints) && AT(inverse_binds));
HARIKO_MIRROR(hariko_model_channel, ModelChannel,
              AT(node) && AT(property) && AT(interpolation) && AT(times) && AT(values));
HARIKO_MIRROR(hariko_posed_vertex, PosedVertex,
              AT(position) && AT(normal) && AS(uv, uvs) && AT(color) && AT(tangent));
HARIKO_MIRROR(hariko_posed_part, PosedPart,
              AT(material) && AT(first_triangle) && AT(triangle_count) && AT(has_colors) && AT(has_tangents));

HARIKO_MIRROR(hariko_view_grid, ViewGrid, AT(layout) && AT(columns) && AT(rows));
HARIKO_MIRROR(hariko_view_axes, ViewAxes, AT(right) && AT(up) && AT(to_eye));
HARIKO_MIRROR(hariko_view_choice, ViewChoice, AT(view) && AT(roll));
HARIKO_MIRROR(hariko_impostor_card, ImpostorCard, AT(half_width) && AT(half_height) && AT(diagonal));
HARIKO_MIRROR(hariko_impostor_plan, ImpostorPlan,
              AT(grid) && AT(tile) && AT(levels) && AT(center) && AT(extent) && AT(card) && AT(low) &&
                  AT(high) && AT(frames) && AT(start_seconds) && AT(frame_seconds) && AT(loops) &&
                  AT(has_orm) && AT(roughness) && AT(metallic) && AT(emission_scale));
HARIKO_MIRROR(hariko_impostor_page, ImpostorPage, AS(albedo, maps));
HARIKO_MIRROR(hariko_view_images, ViewImages, offsetof(C, albedo) == 0);

#undef AT
#undef AS
#undef HARIKO_MIRROR

template <class C>
using Native = typename Mirror<C>::Native;

/// The caller's value, in place. This module is compiled without strict aliasing.
template <class C>
const Native<C>& native(const C& value) {
  return reinterpret_cast<const Native<C>&>(value);
}

template <class C>
std::span<const Native<C>> native(const C* values, std::size_t count) {
  return {reinterpret_cast<const Native<C>*>(values), count};
}

/// Does nothing when `out` is null.
template <class C>
void give(const Native<C>& value, C* out) {
  if (out != nullptr) {
    std::memcpy(out, &value, sizeof(C));
  }
}

template <class C>
void lend(std::span<const Native<C>> values, const C** out, std::size_t* count) {
  *out = reinterpret_cast<const C*>(values.data());
  *count = values.size();
}

}  // namespace hariko::capi
