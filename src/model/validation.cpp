#include <algorithm>
#include <cstring>

#include "core/runtime.h"
#include "hariko/model.h"
#include "model/animation.h"

namespace hariko {
namespace {

/// T is made of floats alone.
template <class T>
bool all_finite(std::span<const T> values) {
  constexpr std::uint32_t exponent = 0x7f800000;
  const auto* bytes = reinterpret_cast<const unsigned char*>(values.data());
  std::uint32_t faults = 0;
  for (std::size_t i = 0; i < values.size_bytes(); i += sizeof(float)) {
    std::uint32_t bits = 0;
    std::memcpy(&bits, bytes + i, sizeof(bits));
    faults |= static_cast<std::uint32_t>((bits & exponent) == exponent);
  }
  return faults == 0;
}

template <class... T>
bool each_finite(const T&... values) {
  return (all_finite(std::span(&values, 1)) && ...);
}

bool is_index(int index, std::size_t count) {
  return index >= 0 && static_cast<std::size_t>(index) < count;
}

bool is_index_or_none(int index, std::size_t count) {
  return index == -1 || is_index(index, count);
}

template <class T>
bool all_below(std::span<const T> values, std::size_t count) {
  T highest = 0;
  for (const T value : values) {
    highest = std::max(highest, value);
  }
  return values.empty() || highest < count;
}

template <class... T>
Status check_attributes(std::size_t vertices, std::span<const T>... attributes) {
  if (((!attributes.empty() && attributes.size() != vertices) || ...)) {
    return invalid_input("a primitive's vertex arrays differ in length");
  }
  if (!(all_finite(attributes) && ...)) {
    return invalid_input("a vertex has a number that is not finite");
  }
  return {};
}

Status check_skinning(const ModelPrimitive& primitive, const ModelSkin& skin) {
  if (primitive.joints.size() != primitive.joint_weights.size() ||
      primitive.joints.size() % std::max<std::size_t>(primitive.positions.size(), 1) != 0) {
    return invalid_input("a primitive's joints and weights do not match its vertices");
  }
  if (!all_finite(primitive.joint_weights)) {
    return invalid_input("a joint weight is not finite");
  }
  for (std::size_t i = 0; i < primitive.joints.size(); ++i) {
    if (primitive.joint_weights[i] != 0 && primitive.joints[i] >= skin.joints.size()) {
      return invalid_input("a vertex follows a joint that its skin does not have");
    }
  }
  return {};
}

Status check_primitive(const ModelPrimitive& primitive, const ModelNode& node, const Model& model) {
  const std::size_t vertices = primitive.positions.size();
  if (!is_index(primitive.material, model.materials.size())) {
    return invalid_input("a primitive's material does not exist");
  }
  if (primitive.indices.size() % 3 != 0) {
    return invalid_input("a primitive's index count is not a multiple of 3");
  }
  if (!all_below(primitive.indices, vertices)) {
    return invalid_input("a triangle's index is past the last vertex");
  }
  HARIKO_TRY(check_attributes(vertices, primitive.positions, primitive.normals, primitive.tangents,
                              primitive.uvs[0], primitive.uvs[1], primitive.colors));
  if (primitive.morph_targets.size() > node.morph_weights.size()) {
    return invalid_input("a node has fewer morph weights than its primitives have targets");
  }
  for (const MorphTarget& target : primitive.morph_targets) {
    HARIKO_TRY(check_attributes(vertices, target.positions, target.normals));
  }
  return node.skin < 0 ? Status{} : check_skinning(primitive, model.skins[node.skin]);
}

Status check_node(const ModelNode& node, const Model& model) {
  if (!is_index_or_none(node.parent, &node - model.nodes.data())) {
    return invalid_input("a node's parent does not come before it");
  }
  if (!is_index_or_none(node.skin, model.skins.size())) {
    return invalid_input("a node's skin does not exist");
  }
  if (!each_finite(node.matrix, node.translation, node.rotation, node.scale) ||
      !all_finite(node.morph_weights)) {
    return invalid_input("a node has a number that is not finite");
  }
  for (const ModelPrimitive& primitive : node.primitives) {
    HARIKO_TRY(check_primitive(primitive, node, model));
  }
  return {};
}

Status check_material(const ModelMaterial& material, const Model& model) {
  if (!each_finite(material.base_color, material.alpha_cutoff, material.normal_scale,
                   material.occlusion_strength, material.roughness, material.metallic, material.emission)) {
    return invalid_input("a material has a number that is not finite");
  }
  if (material.alpha_mode > AlphaMode::blend) {
    return invalid_input("a material's alpha mode is unknown");
  }
  for (const ModelTexture* texture :
       {&material.base_color_texture, &material.normal_texture, &material.occlusion_texture,
        &material.roughness_metal_texture, &material.emission_texture}) {
    if (!is_index_or_none(texture->image, model.images.size())) {
      return invalid_input("a material's image does not exist");
    }
    if (!is_index(texture->uv_set, 2) || !is_finite(texture->uv_transform)) {
      return invalid_input("a texture's UV set is not 0 or 1, or its transform is not finite");
    }
  }
  return {};
}

Status check_image(const ImageView& image, const Model& /*model*/) {
  return validate(image);
}

Status check_skin(const ModelSkin& skin, const Model& model) {
  if (skin.inverse_binds.size() != skin.joints.size() || !all_finite(skin.inverse_binds)) {
    return invalid_input("a skin needs one finite inverse bind matrix for each joint");
  }
  for (const int joint : skin.joints) {
    if (!is_index(joint, model.nodes.size())) {
      return invalid_input("a skin's joint is not a node");
    }
  }
  return {};
}

Status check_clip(const ModelClip& clip, const Model& model) {
  for (const ModelChannel& channel : clip.channels) {
    if (!is_index(channel.node, model.nodes.size()) || channel.property > Animated::morph_weights) {
      return invalid_input("an animation moves a node or a property that does not exist");
    }
    if (channel.times.empty() || !all_finite(channel.times) ||
        !std::is_sorted(channel.times.begin(), channel.times.end())) {
      return invalid_input("an animation's key times are missing or out of order");
    }
    const std::size_t sets = channel.interpolation == Interpolation::cubic_spline ? 3 : 1;
    const std::size_t width = property_width(channel.property, model.nodes[channel.node]);
    if (channel.values.size() != channel.times.size() * sets * width || !all_finite(channel.values)) {
      return invalid_input("an animation's values do not match its keys, or are not finite");
    }
  }
  return {};
}

/// Comes first, so that the other checks take bounded time.
Status check_limits(const Model& model) {
  std::uint64_t indices = 0;
  std::uint64_t vertices = 0;
  for (const ModelNode& node : model.nodes) {
    for (const ModelPrimitive& primitive : node.primitives) {
      indices += primitive.indices.size();
      vertices += std::max<std::size_t>(primitive.positions.size(), 1);
      if (indices / 3 > max_model_triangles || vertices > max_model_vertices) {
        return past_limit("the model is over the limit of 5,000,000 triangles or 15,000,000 vertices");
      }
    }
  }
  if (model.materials.size() > max_model_materials) {
    return past_limit("the model is over the limit of 65,535 materials");
  }
  return indices == 0 ? invalid_input("the model has no triangles") : Status{};
}

template <class T>
Status check_each(std::span<const T> elements, Status (*check)(const T&, const Model&), const Model& model) {
  for (std::size_t i = 0; i < elements.size(); ++i) {
    if (Status status = check(elements[i], model); !status) {
      status.index = static_cast<std::uint32_t>(i);
      return status;
    }
  }
  return {};
}

}  // namespace

Status validate(const Model& model) {
  HARIKO_TRY(check_limits(model));
  HARIKO_TRY(check_each(model.images, check_image, model));
  HARIKO_TRY(check_each(model.materials, check_material, model));
  HARIKO_TRY(check_each(model.skins, check_skin, model));
  HARIKO_TRY(check_each(model.nodes, check_node, model));
  return check_each(model.clips, check_clip, model);
}

}  // namespace hariko
