#include "io/gltf_reader.h"

#include <fmt/core.h>

#include "io/gltf_meshes.h"

namespace hariko::io {
namespace {

constexpr std::string_view known_extensions[] = {
    "EXT_mesh_gpu_instancing", "EXT_meshopt_compression",
    "EXT_texture_webp",        "KHR_draco_mesh_compression",
    "KHR_lights_punctual",     "KHR_materials_emissive_strength",
    "KHR_materials_unlit",     "KHR_materials_pbrSpecularGlossiness",
    "KHR_mesh_quantization",   "KHR_texture_transform",
};

class GltfReader {
 public:
  GltfReader(std::string_view file, ModelSources& sources, OwnedModel& owned)
      : sources_(sources),
        owned_(owned),
        data_(file, sources),
        materials_(data_, sources),
        meshes_(data_, materials_, sources, owned) {}

  void read() {
    check_version_and_extensions();
    read_hierarchy();
    read_scene();
    read_skins();
    read_clips();
    owned_.model.nodes = owned_.keep(std::move(nodes_));
    owned_.model.materials = owned_.keep(std::move(materials_.materials));
  }

 private:
  void check_version_and_extensions() {
    const Json version = data_.root().field("asset").field("version");
    if (!version.text().starts_with("2.")) {
      version.fail("only glTF 2 is read");
    }
    if (const auto least = data_.root().field("asset").find("minVersion"); least && least->text() != "2.0") {
      least->fail("the file needs a later glTF than 2.0");
    }
    const auto unknown = [](const Json& name) {
      return std::ranges::count(known_extensions, name.text()) == 0;
    };
    for (const Json& name : data_.all("extensionsRequired")) {
      if (unknown(name)) {
        name.fail(fmt::format("the required extension {} is not supported", json_string(name.text())));
      }
    }
    for (const Json& name : data_.all("extensionsUsed")) {
      if (unknown(name)) {
        sources_.warn(fmt::format("the optional extension {} is ignored", json_string(name.text())));
      }
    }
  }

  /// Orders the nodes with parents first.
  void read_hierarchy() {
    const std::vector<Json> entries = data_.all("nodes");
    std::vector<int> parents(entries.size(), -1);
    std::vector<std::vector<int>> children(entries.size());
    for (std::size_t i = 0; i < entries.size(); ++i) {
      const auto listed = entries[i].find("children");
      for (const Json& reference : listed ? listed->elements() : std::vector<Json>{}) {
        const int child = data_.index("nodes", reference);
        if (std::exchange(parents[child], static_cast<int>(i)) >= 0) {
          reference.fail("this node has two parents, or is part of a cycle");
        }
        children[i].push_back(child);
      }
    }
    std::vector<int> order;
    for (std::size_t i = 0; i < entries.size(); ++i) {
      if (parents[i] < 0) {
        order.push_back(static_cast<int>(i));
      }
    }
    places_.assign(entries.size(), -1);
    for (std::size_t place = 0; place < order.size(); ++place) {
      const int number = order[place];
      places_[number] = static_cast<int>(place);
      order.insert(order.end(), children[number].begin(), children[number].end());
      node_entries_.push_back(entries[number]);
      ModelNode& node = nodes_.emplace_back();
      node.parent = parents[number] < 0 ? -1 : places_[parents[number]];
      read_floats(entries[number], "matrix", node.matrix);
      read_floats(entries[number], "translation", node.translation);
      read_floats(entries[number], "rotation", node.rotation);
      read_floats(entries[number], "scale", node.scale);
    }
    if (const auto unreached = std::ranges::find(places_, -1); unreached != places_.end()) {
      entries[unreached - places_.begin()].fail("this node's ancestors form a cycle");
    }
  }

  int place_of(const Json& reference) const { return places_[data_.index("nodes", reference)]; }

  /// Gives meshes to the nodes of the default scene, or to all nodes in a file with no scenes.
  void read_scene() {
    const std::vector<Json> scenes = data_.all("scenes");
    std::vector<bool> shown(nodes_.size(), scenes.empty());
    if (!scenes.empty()) {
      const auto chosen = data_.root().find("scene");
      const auto roots = (chosen ? data_.entry("scenes", *chosen) : scenes.front()).find("nodes");
      for (const Json& reference : roots ? roots->elements() : std::vector<Json>{}) {
        shown[place_of(reference)] = true;
      }
    }
    for (std::size_t place = 0; place < shown.size(); ++place) {
      shown[place] = shown[place] || (nodes_[place].parent >= 0 && shown[nodes_[place].parent]);
      if (shown[place] && node_entries_[place].find("mesh")) {
        read_mesh(node_entries_[place], nodes_[place]);
        if (const auto instancing = extension(node_entries_[place], "EXT_mesh_gpu_instancing")) {
          add_instances(instancing->field("attributes"), static_cast<int>(place));
        }
      }
    }
  }

  void read_mesh(const Json& entry, ModelNode& node) {
    node.primitives = meshes_.primitives(entry.field("mesh"));
    if (const auto skin = entry.find("skin")) {
      node.skin = data_.index("skins", *skin);
    }
    std::vector<float> weights;
    for (const ModelPrimitive& primitive : node.primitives) {
      weights.resize(std::max(weights.size(), primitive.morph_targets.size()));
    }
    if (!weights.empty()) {
      const Json owner = entry.find("weights") ? entry : data_.entry("meshes", entry.field("mesh"));
      if (const auto given = owner.find("weights")) {
        std::ranges::copy(given->numbers(weights.size()), weights.begin());
      }
      node.morph_weights = owned_.keep(std::move(weights));
    }
  }

  /// Moves a node's mesh to one new child for each instance.
  void add_instances(const Json& attributes, int parent) {
    const auto column = [&]<class T>(std::string_view name, T) {
      const auto reference = attributes.find(name);
      return reference ? meshes_.elements<T>(*reference) : std::span<const T>{};
    };
    const auto translations = column("TRANSLATION", Vec3{});
    const auto rotations = column("ROTATION", Vec4{});
    const auto scales = column("SCALE", Vec3{});
    const std::size_t count = std::max({translations.size(), rotations.size(), scales.size()});
    if (nodes_.size() + count > max_model_triangles) {
      attributes.fail("the instances are over the limit of 5,000,000 triangles");
    }
    ModelNode instance{.parent = parent, .morph_weights = nodes_[parent].morph_weights};
    std::swap(instance.primitives, nodes_[parent].primitives);
    for (std::size_t i = 0; i < count; ++i) {
      ModelNode& node = nodes_.emplace_back(instance);
      node.translation = i < translations.size() ? translations[i] : node.translation;
      node.rotation = i < rotations.size() ? rotations[i] : node.rotation;
      node.scale = i < scales.size() ? scales[i] : node.scale;
    }
  }

  void read_skins() {
    std::vector<ModelSkin> skins;
    for (const Json& skin : data_.all("skins")) {
      std::vector<int> joints;
      for (const Json& reference : skin.field("joints").elements()) {
        joints.push_back(place_of(reference));
      }
      const auto given = skin.find("inverseBindMatrices");
      auto binds = given ? meshes_.elements<Mat4>(*given) : owned_.keep(std::vector<Mat4>(joints.size()));
      binds = binds.first(std::min(binds.size(), joints.size()));
      skins.push_back({owned_.keep(std::move(joints)), binds});
    }
    owned_.model.skins = owned_.keep(std::move(skins));
  }

  /// Channels share their key times, and often their values.
  std::span<const float> keys(const Json& reference) {
    const auto [found, fresh] = keys_.try_emplace(data_.index("accessors", reference));
    if (fresh) {
      found->second = owned_.keep(data_.read<float>(data_.entry("accessors", reference)).values);
    }
    return found->second;
  }

  std::optional<ModelChannel> read_channel(const Json& channel, const Json& samplers) {
    const Json target = channel.field("target");
    const auto node = target.find("node");
    if (!node) {
      return std::nullopt;
    }
    ModelChannel out;
    out.node = place_of(*node);
    out.property =
        static_cast<Animated>(target.field("path").choice({"translation", "rotation", "scale", "weights"}));
    if (out.property == Animated::morph_weights && nodes_[out.node].morph_weights.empty()) {
      return std::nullopt;
    }
    const Json sampler = samplers[channel.field("sampler").integer(0, INT32_MAX)];
    if (const auto kind = sampler.find("interpolation")) {
      out.interpolation = static_cast<Interpolation>(kind->choice({"LINEAR", "STEP", "CUBICSPLINE"}));
    }
    out.times = keys(sampler.field("input"));
    out.values = keys(sampler.field("output"));
    return out;
  }

  void read_clips() {
    std::vector<ModelClip> clips;
    for (const Json& animation : data_.all("animations")) {
      const Json samplers = animation.field("samplers");
      std::vector<ModelChannel> channels;
      for (const Json& entry : animation.field("channels").elements()) {
        if (const auto channel = read_channel(entry, samplers)) {
          channels.push_back(*channel);
        }
      }
      const auto name = animation.find("name");
      clips.push_back({name ? owned_.keep(name->text()) : "", owned_.keep(std::move(channels))});
    }
    owned_.model.clips = owned_.keep(std::move(clips));
  }

  ModelSources& sources_;
  OwnedModel& owned_;
  GltfData data_;
  GltfMaterials materials_;
  GltfMeshes meshes_;
  std::vector<ModelNode> nodes_;
  std::vector<Json> node_entries_;
  /// For each of the file's nodes, its index in `nodes_`.
  std::vector<int> places_;
  std::map<int, std::span<const float>> keys_;
};

}  // namespace

void read_gltf(std::string_view file, ModelSources& sources, OwnedModel& owned) {
  GltfReader(file, sources, owned).read();
}

}  // namespace hariko::io
