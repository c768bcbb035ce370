#include "io/gltf_materials.h"

#include <fmt/core.h>

#include "core/trigonometry.h"

namespace hariko::io {
namespace {

constexpr int clamp_to_edge = 33071;
constexpr int mirrored_repeat = 33648;
constexpr int nearest_filter = 9728;

int integer_or_zero(const Json& object, std::string_view key) {
  const auto field = object.find(key);
  return field ? static_cast<int>(field->integer(0, INT32_MAX)) : 0;
}

TextureWrap wrap_of(int code) {
  if (code == clamp_to_edge) {
    return TextureWrap::clamp;
  }
  return code == mirrored_repeat ? TextureWrap::mirror : TextureWrap::repeat;
}

/// KHR_texture_transform: scale, then turn, then offset.
Affine read_uv_transform(const Json& transform) {
  Vec2 offset;
  Vec2 scale = {1, 1};
  float rotation = 0;
  read_floats(transform, "offset", offset);
  read_floats(transform, "scale", scale);
  read_floats(transform, "rotation", rotation);
  const Point u_axis = reproducible::direction(-rotation);
  return {u_axis * scale.x, perpendicular(u_axis) * scale.y, {offset.x, offset.y}};
}

}  // namespace

const GltfMaterials::Use& GltfMaterials::use(const std::optional<Json>& reference) {
  const auto [found, fresh] = uses_.try_emplace(reference ? data_.index("materials", *reference) : -1);
  Use& use = found->second;
  if (fresh) {
    use.material = static_cast<int>(materials.size());
    materials.push_back(reference ? read_material(data_.entry("materials", *reference), use)
                                  : ModelMaterial{.metallic = 1});
  }
  return use;
}

ModelMaterial GltfMaterials::read_material(const Json& material, Use& use) {
  ModelMaterial out{.metallic = 1};
  if (const auto pbr = material.find("pbrMetallicRoughness");
      const auto glossy = extension(material, "KHR_materials_pbrSpecularGlossiness")) {
    float glossiness = 1;
    read_floats(*glossy, "glossinessFactor", glossiness);
    read_floats(*glossy, "diffuseFactor", out.base_color);
    out.base_color_texture = read_texture(glossy->find("diffuseTexture"), use);
    out.roughness = 1 - glossiness;
    out.metallic = 0;
  } else if (pbr) {
    read_floats(*pbr, "baseColorFactor", out.base_color);
    read_floats(*pbr, "roughnessFactor", out.roughness);
    read_floats(*pbr, "metallicFactor", out.metallic);
    out.base_color_texture = read_texture(pbr->find("baseColorTexture"), use);
    out.roughness_metal_texture = read_texture(pbr->find("metallicRoughnessTexture"), use);
  }
  if (const auto normal = material.find("normalTexture")) {
    out.normal_texture = read_texture(normal, use);
    read_floats(*normal, "scale", out.normal_scale);
  }
  if (const auto occlusion = material.find("occlusionTexture")) {
    out.occlusion_texture = read_texture(occlusion, use);
    read_floats(*occlusion, "strength", out.occlusion_strength);
  }
  read_floats(material, "emissiveFactor", out.emission);
  out.emission_texture = read_texture(material.find("emissiveTexture"), use);
  if (const auto emissive = extension(material, "KHR_materials_emissive_strength")) {
    float strength = 1;
    read_floats(*emissive, "emissiveStrength", strength);
    out.emission = out.emission * strength;
  }
  if (const auto mode = material.find("alphaMode")) {
    out.alpha_mode = static_cast<AlphaMode>(mode->choice({"OPAQUE", "MASK", "BLEND"}));
  }
  read_floats(material, "alphaCutoff", out.alpha_cutoff);
  const auto double_sided = material.find("doubleSided");
  out.double_sided = double_sided && double_sided->boolean();
  return out;
}

ModelTexture GltfMaterials::read_texture(const std::optional<Json>& info, Use& use) {
  ModelTexture out;
  if (!info) {
    return out;
  }
  const Json texture = data_.entry("textures", info->field("index"));
  out.image = read_image(texture);
  if (const auto reference = texture.find("sampler")) {
    const Json sampler = data_.entry("samplers", *reference);
    out.wrap_u = wrap_of(integer_or_zero(sampler, "wrapS"));
    out.wrap_v = wrap_of(integer_or_zero(sampler, "wrapT"));
    out.nearest = integer_or_zero(sampler, "magFilter") == nearest_filter;
  }
  int set = integer_or_zero(*info, "texCoord");
  if (const auto transform = extension(*info, "KHR_texture_transform")) {
    out.uv_transform = read_uv_transform(*transform);
    set = transform->find("texCoord") ? integer_or_zero(*transform, "texCoord") : set;
  }
  out.uv_set = static_cast<int>(std::ranges::find(use.uv_sets, set) - use.uv_sets.begin());
  if (out.uv_set == 2) {
    info->fail("a material may use two UV sets, and this is a third");
  }
  if (out.uv_set == std::ssize(use.uv_sets)) {
    use.uv_sets.push_back(set);
  }
  return out;
}

int GltfMaterials::read_image(const Json& texture) {
  const Json reference = extension(texture, "EXT_texture_webp").value_or(texture).field("source");
  const int number = data_.index("images", reference);
  if (!images_.contains(number)) {
    const Json image = data_.entry("images", reference);
    const auto uri = image.find("uri");
    const bool is_file = uri && !uri->text().starts_with("data:");
    Bytes bytes = uri ? data_.fetch(*uri, "texture") : Bytes(data_.view(image.field("bufferView")));
    const std::string name = is_file ? uri->text() : fmt::format("images[{}]", number);
    images_[number] = sources_.add_image(sources_.decoder(std::move(bytes), name));
  }
  return images_[number];
}

}  // namespace hariko::io
