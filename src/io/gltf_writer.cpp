// Writes a model as binary glTF.
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <map>
#include <numeric>
#include <set>

#include "core/trigonometry.h"
#include "io/glb.h"
#include "io/model_file.h"

namespace hariko::io {
namespace {

using nlohmann::json;

constexpr std::size_t joints_per_set = 4;

template <class T>
json floats_of(const T& value) {
  return std::bit_cast<std::array<float, sizeof(T) / sizeof(float)>>(value);
}

class GltfWriter {
 public:
  explicit GltfWriter(const Model& model) : model_(model) {}

  Bytes write() {
    for (const ModelMaterial& material : model_.materials) {
      glb_.add("materials", material_entry(material));
    }
    add_nodes();
    for (const ModelSkin& skin : model_.skins) {
      glb_.add("skins", {{"joints", skin.joints},
                         {"inverseBindMatrices", add(skin.inverse_binds, Glb::Target::none)}});
    }
    for (const ModelClip& clip : model_.clips) {
      add_clip(clip);
    }
    if (!extensions_.empty()) {
      glb_.document["extensionsUsed"] = extensions_;
    }
    return glb_.finish();
  }

 private:
  /// T is made of floats alone.
  template <class T>
  int add(std::span<const T> values, Glb::Target target = Glb::Target::vertices) {
    constexpr int width = sizeof(T) / sizeof(float);  // NOLINT(bugprone-sizeof-expression): T may be float
    return glb_.add_floats({reinterpret_cast<const float*>(values.data()), values.size() * width}, width,
                           target);
  }

  template <class T>
  void add_attribute(json& attributes, const char* name, std::span<const T> values) {
    if (!values.empty()) {
      attributes[name] = add(values);
    }
  }

  json& extend(json& object, const char* name) {
    extensions_.insert(name);
    return object["extensions"][name];
  }

  void add_texture(json& owner, const char* key, const ModelTexture& texture, json info = json::object()) {
    constexpr std::array wraps = {Glb::Wrap::repeat, Glb::Wrap::clamp, Glb::Wrap::mirror};
    constexpr int nearest_filter = 9728;
    if (!texture.present()) {
      return;
    }
    const auto u = static_cast<int>(texture.wrap_u);
    const auto v = static_cast<int>(texture.wrap_v);
    const auto [found, fresh] = textures_.try_emplace({texture.image, u, v, texture.nearest ? 1 : 0});
    if (fresh) {
      found->second = glb_.add_texture(model_.images[texture.image], wraps[u], wraps[v]);
      if (texture.nearest) {
        glb_.document["samplers"].back()["magFilter"] = nearest_filter;
      }
    }
    info["index"] = found->second;
    info["texCoord"] = texture.uv_set;
    if (const Affine& map = texture.uv_transform;
        map.x_axis != Point{1, 0} || map.y_axis != Point{0, 1} || map.offset != Point{}) {
      const double angle = reproducible::atan2(map.x_axis.y, map.x_axis.x);
      extend(info, "KHR_texture_transform") = {
          {"offset", {map.offset.x, map.offset.y}},
          {"rotation", -angle},
          {"scale", {length(map.x_axis), cross(reproducible::direction(angle), map.y_axis)}}};
    }
    owner[key] = std::move(info);
  }

  json material_entry(const ModelMaterial& material) {
    constexpr std::array modes = {"OPAQUE", "MASK", "BLEND"};
    json pbr = {{"baseColorFactor", floats_of(material.base_color)},
                {"roughnessFactor", material.roughness},
                {"metallicFactor", material.metallic}};
    add_texture(pbr, "baseColorTexture", material.base_color_texture);
    add_texture(pbr, "metallicRoughnessTexture", material.roughness_metal_texture);
    const float strength = std::max({material.emission.x, material.emission.y, material.emission.z, 1.0F});
    json entry = {{"pbrMetallicRoughness", pbr},
                  {"alphaMode", modes[static_cast<int>(material.alpha_mode)]},
                  {"doubleSided", material.double_sided},
                  {"emissiveFactor", floats_of(material.emission / strength)}};
    if (material.alpha_mode == AlphaMode::mask) {
      entry["alphaCutoff"] = material.alpha_cutoff;
    }
    if (strength > 1) {
      extend(entry, "KHR_materials_emissive_strength")["emissiveStrength"] = strength;
    }
    add_texture(entry, "normalTexture", material.normal_texture, {{"scale", material.normal_scale}});
    add_texture(entry, "occlusionTexture", material.occlusion_texture,
                {{"strength", material.occlusion_strength}});
    add_texture(entry, "emissiveTexture", material.emission_texture);
    return entry;
  }

  /// glTF wants sets of four, weights that sum to 1, and joint 0 wherever the weight is 0.
  void add_skinning(const ModelPrimitive& primitive, json& attributes) {
    const std::size_t vertices = primitive.positions.size();
    const std::size_t influences = primitive.joints.size() / vertices;
    for (std::size_t first = 0; first < influences; first += joints_per_set) {
      std::vector<std::uint16_t> joints(vertices * joints_per_set);
      std::vector<float> weights(joints.size());
      for (std::size_t i = 0; i < vertices; ++i) {
        const auto given = primitive.joint_weights.subspan(i * influences, influences);
        const float total = std::accumulate(given.begin(), given.end(), 0.0F);
        for (std::size_t k = first; k < std::min(first + joints_per_set, influences); ++k) {
          if (given[k] > 0) {
            joints[i * joints_per_set + k - first] = primitive.joints[i * influences + k];
            weights[i * joints_per_set + k - first] = given[k] / total;
          }
        }
      }
      attributes[fmt::format("JOINTS_{}", first / joints_per_set)] = glb_.add_shorts(joints, joints_per_set);
      attributes[fmt::format("WEIGHTS_{}", first / joints_per_set)] =
          glb_.add_floats(weights, joints_per_set);
    }
  }

  json primitive_entry(const ModelPrimitive& primitive) {
    json entry = {{"material", primitive.material}, {"indices", glb_.add_indices(primitive.indices)}};
    json& attributes = entry["attributes"];
    add_attribute(attributes, "POSITION", primitive.positions);
    add_attribute(attributes, "NORMAL", primitive.normals);
    add_attribute(attributes, "TANGENT", primitive.tangents);
    add_attribute(attributes, "TEXCOORD_0", primitive.uvs[0]);
    add_attribute(attributes, "TEXCOORD_1", primitive.uvs[1]);
    add_attribute(attributes, "COLOR_0", primitive.colors);
    add_skinning(primitive, attributes);
    for (const MorphTarget& target : primitive.morph_targets) {
      json& offsets = entry["targets"].emplace_back(json::object());
      add_attribute(offsets, "POSITION", target.positions);
      add_attribute(offsets, "NORMAL", target.normals);
    }
    return entry;
  }

  int add_mesh(std::span<const ModelPrimitive> primitives) {
    const auto [found, fresh] = meshes_.try_emplace({primitives.data(), primitives.size()});
    if (fresh) {
      json mesh;
      for (const ModelPrimitive& primitive : primitives) {
        if (!primitive.indices.empty()) {
          mesh["primitives"].push_back(primitive_entry(primitive));
        }
      }
      found->second = mesh.empty() ? -1 : glb_.add("meshes", std::move(mesh));
    }
    return found->second;
  }

  void add_nodes() {
    for (const ModelNode& node : model_.nodes) {
      json entry = {{"translation", floats_of(node.translation)},
                    {"rotation", floats_of(node.rotation)},
                    {"scale", floats_of(node.scale)}};
      if (const int mesh = add_mesh(node.primitives); mesh >= 0) {
        entry["mesh"] = mesh;
        if (node.skin >= 0) {
          entry["skin"] = node.skin;
        }
        if (!node.morph_weights.empty()) {
          entry["weights"] = node.morph_weights;
        }
      }
      glb_.add("nodes", std::move(entry));
    }
    json roots;
    for (std::size_t i = 0; i < model_.nodes.size(); ++i) {
      const ModelNode& node = model_.nodes[i];
      // A glTF node has a matrix or parts, never both, so a matrix becomes a parent of its own.
      const int top = node.matrix == Mat4{}
                          ? static_cast<int>(i)
                          : glb_.add("nodes", {{"matrix", node.matrix.m}, {"children", {i}}});
      (node.parent < 0 ? roots : glb_.document["nodes"][node.parent]["children"]).push_back(top);
    }
    glb_.document["scene"] = glb_.add("scenes", {{"nodes", roots}});
  }

  void add_clip(const ModelClip& clip) {
    constexpr std::array paths = {"translation", "rotation", "scale", "weights"};
    constexpr std::array widths = {3, 4, 3, 1};
    constexpr std::array interpolations = {"LINEAR", "STEP", "CUBICSPLINE"};
    json entry = {{"name", clip.name}};
    for (const ModelChannel& channel : clip.channels) {
      const auto property = static_cast<int>(channel.property);
      const int times = add(channel.times, Glb::Target::none);
      const int values = glb_.add_floats(channel.values, widths[property], Glb::Target::none);
      const json target = {{"node", channel.node}, {"path", paths[property]}};
      const std::size_t sampler = entry["samplers"].size();
      entry["channels"].push_back({{"sampler", sampler}, {"target", target}});
      entry["samplers"].push_back(
          {{"input", times},
           {"output", values},
           {"interpolation", interpolations[static_cast<int>(channel.interpolation)]}});
    }
    if (!clip.channels.empty()) {
      glb_.add("animations", std::move(entry));
    }
  }

  const Model& model_;
  Glb glb_;
  std::set<std::string> extensions_;
  std::map<std::array<int, 4>, int> textures_;
  std::map<std::pair<const ModelPrimitive*, std::size_t>, int> meshes_;
};

}  // namespace

Bytes encode_glb(const Model& model) {
  return GltfWriter(model).write();
}

}  // namespace hariko::io
