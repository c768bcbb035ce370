// Writes a model as binary glTF.
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <map>
#include <set>
#include <stdexcept>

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

float fraction(float value) {
  return std::clamp(value, 0.0F, 1.0F);
}

Vec4 fractions(Vec4 v) {
  return {fraction(v.x), fraction(v.y), fraction(v.z), fraction(v.w)};
}

Vec3 unit_vector(Vec3 v) {
  return length(v) > 0 ? v / length(v) : Vec3{0, 1, 0};
}

Vec4 unit_tangent(Vec4 tangent) {
  const Vec3 along = unit_vector({tangent.x, tangent.y, tangent.z});
  return {along.x, along.y, along.z, tangent.w < 0 ? -1.0F : 1.0F};
}

Vec4 unit_quaternion(Vec4 q) {
  const float size = std::sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
  return size > 0 ? Vec4{q.x / size, q.y / size, q.z / size, q.w / size} : Vec4{0, 0, 0, 1};
}

/// Every primitive of a glTF mesh has this many, and its node as many weights.
std::size_t target_count(std::span<const ModelPrimitive> primitives) {
  std::size_t count = 0;
  for (const ModelPrimitive& primitive : primitives) {
    count = std::max(count, primitive.indices.empty() ? 0 : primitive.morph_targets.size());
  }
  return count;
}

std::set<int> roots_of_joints(const Model& model) {
  std::set<int> roots;
  for (const ModelSkin& skin : model.skins) {
    for (int node : skin.joints) {
      while (model.nodes[node].parent >= 0) {
        node = model.nodes[node].parent;
      }
      roots.insert(node);
    }
  }
  return roots;
}

/// A model may hold more than glTF allows, such as a normal of any length, so values are brought into
/// its ranges in ways that leave the picture as it is.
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

  template <class T>
  void add_attribute(json& attributes, const char* name, std::span<const T> values, T (*conform)(T)) {
    std::vector<T> conforming(values.size());
    std::ranges::transform(values, conforming.begin(), conform);
    add_attribute<T>(attributes, name, conforming);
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
    json pbr = {{"baseColorFactor", floats_of(fractions(material.base_color))},
                {"roughnessFactor", fraction(material.roughness)},
                {"metallicFactor", fraction(material.metallic)}};
    add_texture(pbr, "baseColorTexture", material.base_color_texture);
    add_texture(pbr, "metallicRoughnessTexture", material.roughness_metal_texture);
    const float strength = std::max({material.emission.x, material.emission.y, material.emission.z, 1.0F});
    const Vec3 glow = material.emission / strength;
    json entry = {{"pbrMetallicRoughness", pbr},
                  {"alphaMode", modes[static_cast<int>(material.alpha_mode)]},
                  {"doubleSided", material.double_sided},
                  {"emissiveFactor", {fraction(glow.x), fraction(glow.y), fraction(glow.z)}}};
    if (material.alpha_mode == AlphaMode::mask) {
      entry["alphaCutoff"] = std::max(material.alpha_cutoff, 0.0F);
    }
    if (strength > 1) {
      extend(entry, "KHR_materials_emissive_strength")["emissiveStrength"] = strength;
    }
    add_texture(entry, "normalTexture", material.normal_texture, {{"scale", material.normal_scale}});
    add_texture(entry, "occlusionTexture", material.occlusion_texture,
                {{"strength", fraction(material.occlusion_strength)}});
    add_texture(entry, "emissiveTexture", material.emission_texture);
    return entry;
  }

  /// glTF wants sets of four, each joint once, weights that sum to 1, and joint 0 wherever the weight is 0.
  void add_skinning(const ModelPrimitive& primitive, json& attributes) {
    const std::size_t vertices = primitive.positions.size();
    const std::size_t influences = primitive.joints.size() / vertices;
    const std::size_t sets = (influences + joints_per_set - 1) / joints_per_set;
    std::vector joints(sets, std::vector<std::uint16_t>(vertices * joints_per_set));
    std::vector weights(sets, std::vector<float>(vertices * joints_per_set));
    for (std::size_t i = 0; i < vertices; ++i) {
      std::map<std::uint16_t, float> shares;
      float total = 0;
      for (std::size_t k = i * influences; k < (i + 1) * influences; ++k) {
        if (primitive.joint_weights[k] > 0) {
          shares[primitive.joints[k]] += primitive.joint_weights[k];
          total += primitive.joint_weights[k];
        }
      }
      if (influences > 0 && shares.empty()) {
        throw std::invalid_argument("glTF cannot hold a skinned vertex that follows no joint");
      }
      for (std::size_t slot = 0; const auto& [joint, share] : shares) {
        joints[slot / joints_per_set][i * joints_per_set + slot % joints_per_set] = joint;
        weights[slot / joints_per_set][i * joints_per_set + slot % joints_per_set] = share / total;
        ++slot;
      }
    }
    for (std::size_t set = 0; set < sets; ++set) {
      attributes[fmt::format("JOINTS_{}", set)] = glb_.add_shorts(joints[set], joints_per_set);
      attributes[fmt::format("WEIGHTS_{}", set)] = glb_.add_floats(weights[set], joints_per_set);
    }
  }

  /// Sets are numbered without a gap, and each that the material reads must be there.
  void add_uvs(const ModelPrimitive& primitive, json& attributes) {
    const ModelMaterial& material = model_.materials[primitive.material];
    int sets = !primitive.uvs[1].empty() ? 2 : !primitive.uvs[0].empty() ? 1 : 0;
    for (const ModelTexture& texture :
         {material.base_color_texture, material.normal_texture, material.occlusion_texture,
          material.roughness_metal_texture, material.emission_texture}) {
      sets = std::max(sets, texture.present() ? texture.uv_set + 1 : 0);
    }
    for (int set = 0; set < sets; ++set) {
      attributes[fmt::format("TEXCOORD_{}", set)] =
          primitive.uvs[set].empty() ? add<Vec2>(std::vector<Vec2>(primitive.positions.size()))
                                     : add(primitive.uvs[set]);
    }
  }

  json primitive_entry(const ModelPrimitive& primitive, std::size_t targets) {
    json entry = {{"material", primitive.material}, {"indices", glb_.add_indices(primitive.indices)}};
    json& attributes = entry["attributes"];
    const bool has_normals = !primitive.normals.empty();
    add_attribute(attributes, "POSITION", primitive.positions);
    add_attribute(attributes, "NORMAL", primitive.normals, unit_vector);
    add_attribute(attributes, "TANGENT", primitive.tangents, unit_tangent);
    add_attribute(attributes, "COLOR_0", primitive.colors, fractions);
    add_uvs(primitive, attributes);
    add_skinning(primitive, attributes);
    for (std::size_t i = 0; i < targets; ++i) {
      const MorphTarget target =
          i < primitive.morph_targets.size() ? primitive.morph_targets[i] : MorphTarget{};
      json& offsets = entry["targets"].emplace_back(json::object());
      add_attribute(offsets, "POSITION", target.positions);
      add_attribute(offsets, "NORMAL", target.normals.first(has_normals ? target.normals.size() : 0));
      if (offsets.empty()) {
        offsets["POSITION"] = add<Vec3>(std::vector<Vec3>(primitive.positions.size()));
      }
    }
    return entry;
  }

  int add_mesh(std::span<const ModelPrimitive> primitives) {
    const auto [found, fresh] = meshes_.try_emplace({primitives.data(), primitives.size()});
    if (fresh) {
      json mesh;
      for (const ModelPrimitive& primitive : primitives) {
        if (!primitive.indices.empty()) {
          mesh["primitives"].push_back(primitive_entry(primitive, target_count(primitives)));
        }
      }
      found->second = mesh.empty() ? -1 : glb_.add("meshes", std::move(mesh));
    }
    return found->second;
  }

  void add_nodes() {
    for (const ModelNode& node : model_.nodes) {
      json entry = {{"translation", floats_of(node.translation)},
                    {"rotation", floats_of(unit_quaternion(node.rotation))},
                    {"scale", floats_of(node.scale)}};
      if (const int mesh = add_mesh(node.primitives); mesh >= 0) {
        entry["mesh"] = mesh;
        if (node.skin >= 0) {
          entry["skin"] = node.skin;
        }
        if (const std::size_t targets = target_count(node.primitives); targets > 0) {
          entry["weights"] = node.morph_weights.first(targets);
        }
      }
      glb_.add("nodes", std::move(entry));
    }
    json roots;
    // A skin's joints need a common root.
    json skeletons;
    const std::set<int> joint_roots = roots_of_joints(model_);
    for (std::size_t i = 0; i < model_.nodes.size(); ++i) {
      const ModelNode& node = model_.nodes[i];
      // A glTF node has a matrix or parts, never both, so a matrix becomes a parent of its own.
      const int top = node.matrix == Mat4{}
                          ? static_cast<int>(i)
                          : glb_.add("nodes", {{"matrix", node.matrix.m}, {"children", {i}}});
      json& tops = joint_roots.contains(static_cast<int>(i)) ? skeletons : roots;
      (node.parent < 0 ? tops : glb_.document["nodes"][node.parent]["children"]).push_back(top);
    }
    if (skeletons.size() == 1) {
      roots.push_back(skeletons[0]);
    } else if (!skeletons.empty()) {
      roots.push_back(glb_.add("nodes", {{"children", skeletons}}));
    }
    glb_.document["scene"] = glb_.add("scenes", {{"nodes", roots}});
  }

  /// Key times rise strictly from 0, a spline has two keys or more, and rotations are of unit length.
  json sampler_entry(const ModelChannel& channel, float delay) {
    constexpr std::array interpolations = {"LINEAR", "STEP", "CUBICSPLINE"};
    constexpr std::array widths = {3, 4, 3, 1};
    std::vector<float> times;
    for (const float time : channel.times) {
      times.push_back(times.empty() ? time + delay
                                    : std::max(time + delay, std::nextafter(times.back(), INFINITY)));
    }
    const bool is_spline = channel.interpolation == Interpolation::cubic_spline;
    const bool stays_spline = is_spline && times.size() > 1;
    const std::size_t given = channel.values.size() / times.size() / (is_spline ? 3 : 1);
    const std::size_t kept = channel.property == Animated::morph_weights
                                 ? target_count(model_.nodes[channel.node].primitives)
                                 : given;
    std::vector<float> values;
    for (std::size_t set = 0; set < channel.values.size() / given; ++set) {
      const std::span<const float> v = channel.values.subspan(set * given, kept);
      if (is_spline && set % 3 != 1) {
        values.insert(values.end(), v.begin(), stays_spline ? v.end() : v.begin());
      } else if (channel.property == Animated::rotation) {
        const Vec4 q = unit_quaternion({v[0], v[1], v[2], v[3]});
        values.insert(values.end(), {q.x, q.y, q.z, q.w});
      } else {
        values.insert(values.end(), v.begin(), v.end());
      }
    }
    const int input = add<float>(times, Glb::Target::none);
    const Interpolation kind = is_spline && !stays_spline ? Interpolation::step : channel.interpolation;
    return {
        {"input", input},
        {"output", glb_.add_floats(values, widths[static_cast<int>(channel.property)], Glb::Target::none)},
        {"interpolation", interpolations[static_cast<int>(kind)]}};
  }

  void add_clip(const ModelClip& clip) {
    constexpr std::array paths = {"translation", "rotation", "scale", "weights"};
    // A property takes one channel. The last is the one that shows.
    std::map<std::pair<int, Animated>, const ModelChannel*> channels;
    for (const ModelChannel& channel : clip.channels) {
      if (channel.property != Animated::morph_weights ||
          target_count(model_.nodes[channel.node].primitives) > 0) {
        channels[{channel.node, channel.property}] = &channel;
      }
    }
    json entry = {{"name", clip.name}};
    for (const auto& [moved, channel] : channels) {
      const json target = {{"node", channel->node}, {"path", paths[static_cast<int>(channel->property)]}};
      const std::size_t sampler = entry["samplers"].size();
      entry["channels"].push_back({{"sampler", sampler}, {"target", target}});
      entry["samplers"].push_back(sampler_entry(*channel, std::max(-clip.start(), 0.0F)));
    }
    if (!channels.empty()) {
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
