#include "capi/model.h"

#include <algorithm>

#include "hariko/weld.h"

using namespace hariko;
using namespace hariko::capi;

struct hariko_posed_model : Handle<PosedModel> {
  using Handle::Handle;

  Buffer<ModelClip> clips{allocator};
};

namespace hariko::capi {

HARIKO_OPTIONS(hariko_model, Model) {
  to.array(c.nodes, c.node_count, native.nodes, "the model's nodes are null");
  to.array(c.materials, c.material_count, native.materials, "the model's materials are null");
  to.array(c.images, c.image_count, native.images, "the model's images are null");
  to.array(c.skins, c.skin_count, native.skins, "the model's skins are null");
}

}  // namespace hariko::capi

namespace {

template <class T>
bool all_sound(const T* values, std::size_t count, bool (*is_sound)(const T&)) {
  return is_array(values, count) && std::all_of(values, values + count, is_sound);
}

bool is_sound(const hariko_morph_target& target) {
  return is_array(target.positions, target.position_count) && is_array(target.normals, target.normal_count);
}

bool is_sound(const hariko_model_primitive& part) {
  return is_array(part.positions, part.position_count) && is_array(part.indices, part.index_count) &&
         is_array(part.normals, part.normal_count) && is_array(part.tangents, part.tangent_count) &&
         is_array(part.uvs, part.uv_count) && is_array(part.second_uvs, part.second_uv_count) &&
         is_array(part.colors, part.color_count) && is_array(part.joints, part.joint_count) &&
         is_array(part.joint_weights, part.joint_weight_count) &&
         all_sound(part.morph_targets, part.morph_target_count, is_sound);
}

bool is_sound(const hariko_model_node& node) {
  return is_array(node.morph_weights, node.morph_weight_count) &&
         all_sound(node.primitives, node.primitive_count, is_sound);
}

bool is_sound(const hariko_model_skin& skin) {
  return is_array(skin.joints, skin.joint_count) && is_array(skin.inverse_binds, skin.inverse_bind_count);
}

bool is_sound(const hariko_model_texture& texture) {
  return std::max(texture.wrap_u, texture.wrap_v) <= HARIKO_TEXTURE_WRAP_MIRROR && texture.nearest <= 1;
}

bool is_sound(const hariko_model_material& material) {
  return material.double_sided <= 1 && is_sound(material.base_color_texture) &&
         is_sound(material.normal_texture) && is_sound(material.occlusion_texture) &&
         is_sound(material.roughness_metal_texture) && is_sound(material.emission_texture);
}

bool is_sound(const hariko_model_channel& channel) {
  return channel.interpolation <= HARIKO_INTERPOLATION_CUBIC_SPLINE &&
         is_array(channel.times, channel.time_count) && is_array(channel.values, channel.value_count);
}

bool is_sound(const hariko_model_clip& clip) {
  return all_sound(clip.channels, clip.channel_count, is_sound);
}

template <class T>
Status check_each(const T* values, std::size_t count, const char* message) {
  if (!is_array(values, count)) {
    return invalid_input(message);
  }
  for (std::size_t i = 0; i < count; ++i) {
    if (!is_sound(values[i])) {
      return at_index(invalid_input(message), i);
    }
  }
  return {};
}

constexpr const char* bad_clip = "a clip has a null array, or an unknown interpolation";

}  // namespace

Status capi::read_model(const hariko_model* given, Buffer<ModelClip>& clips, Model& model) {
  if (given == nullptr) {
    return invalid_input("null is not allowed for: model");
  }
  HARIKO_TRY(read(given, model));
  HARIKO_TRY(check_each(given->nodes, given->node_count, "a node or one of its primitives has a null array"));
  HARIKO_TRY(check_each(given->materials, given->material_count,
                        "a material has an unknown wrap, or a flag that is not 0 or 1"));
  HARIKO_TRY(check_each(given->skins, given->skin_count, "a skin has a null array"));
  HARIKO_TRY(check_each(given->clips, given->clip_count, bad_clip));
  HARIKO_GROW(clips.resize(given->clip_count));
  for (std::size_t i = 0; i < clips.size(); ++i) {
    clips[i] = {.channels = native(given->clips[i].channels, given->clips[i].channel_count)};
  }
  model.clips = clips.span();
  return {};
}

void hariko_model_material_defaults(hariko_model_material* material) {
  give({}, material);
}

void hariko_model_node_defaults(hariko_model_node* node) {
  give({}, node);
}

void hariko_model_defaults(hariko_model* model) {
  write({}, model);
}

hariko_error hariko_model_validate(const hariko_model* model, const hariko_allocator* allocator,
                                   hariko_status* status) {
  const Allocator* source = nullptr;
  HARIKO_CHECK(read_allocator(allocator, source));
  Buffer<ModelClip> clips(source);
  Model viewed;
  HARIKO_CHECK(read_model(model, clips, viewed));
  return report(validate(viewed), status);
}

hariko_error hariko_model_clip_times(const hariko_model_clip* clip, float* start, float* end,
                                     hariko_status* status) {
  HARIKO_NOT_NULL(clip, start, end);
  HARIKO_REQUIRE(is_sound(*clip), bad_clip);
  const ModelClip viewed = {.channels = native(clip->channels, clip->channel_count)};
  *start = viewed.start();
  *end = viewed.end();
  return report({}, status);
}

hariko_error hariko_posed_model_create(const hariko_allocator* allocator, hariko_posed_model** posed,
                                       hariko_status* status) {
  return create(allocator, posed, status);
}

void hariko_posed_model_destroy(hariko_posed_model* posed) {
  destroy(posed);
}

hariko_error hariko_posed_model_pose(hariko_posed_model* posed, const hariko_model* model, int32_t clip,
                                     float seconds, hariko_pose_view* view, hariko_status* status) {
  HARIKO_NOT_NULL(posed, view);
  Model viewed;
  HARIKO_CHECK(read_model(model, posed->clips, viewed));
  HARIKO_CHECK(posed->object.pose(viewed, {clip, seconds}));
  lend(posed->object.vertices(), &view->vertices, &view->vertex_count);
  lend(posed->object.indices(), &view->indices, &view->index_count);
  lend(posed->object.parts(), &view->parts, &view->part_count);
  give(posed->object.low(), &view->low);
  give(posed->object.high(), &view->high);
  return report({}, status);
}

hariko_error hariko_smooth_normals(const hariko_vec3* positions, size_t position_count,
                                   const hariko_vec3* normals, size_t normal_count, hariko_vec3* smooth,
                                   size_t smooth_count, const hariko_allocator* allocator,
                                   hariko_status* status) {
  HARIKO_ARRAY(positions, position_count);
  HARIKO_ARRAY(normals, normal_count);
  HARIKO_ARRAY(smooth, smooth_count);
  const Allocator* source = nullptr;
  HARIKO_CHECK(read_allocator(allocator, source));
  Buffer<std::uint32_t> firsts(source);
  const std::span<Vec3> written(reinterpret_cast<Vec3*>(smooth), smooth_count);
  return report(
      smooth_normals(native(positions, position_count), native(normals, normal_count), written, firsts),
      status);
}
