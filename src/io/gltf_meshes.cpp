#include "io/gltf_meshes.h"

#include <fmt/core.h>

#include <numeric>

namespace hariko::io {
namespace {

enum Mode { triangle_list = 4, triangle_strip, triangle_fan };
constexpr std::size_t joints_per_set = 4;

std::vector<std::uint32_t> as_triangle_list(std::vector<std::uint32_t> indices, int mode) {
  if (mode == triangle_list) {
    return indices;
  }
  std::vector<std::uint32_t> list;
  for (std::size_t i = 0; i + 2 < indices.size(); ++i) {
    if (mode == triangle_strip) {
      list.insert(list.end(), {indices[i], indices[i + 1 + i % 2], indices[i + 2 - i % 2]});
    } else {
      list.insert(list.end(), {indices[i + 1], indices[i + 2], indices[0]});
    }
  }
  return list;
}

}  // namespace

std::span<const ModelPrimitive> GltfMeshes::primitives(const Json& reference) {
  const auto [found, fresh] = meshes_.try_emplace(data_.index("meshes", reference));
  if (fresh) {
    std::vector<ModelPrimitive> list;
    for (const Json& primitive : data_.entry("meshes", reference).field("primitives").elements()) {
      const auto stated = primitive.find("mode");
      const int mode = stated ? static_cast<int>(stated->integer(0, triangle_fan)) : triangle_list;
      if (mode < triangle_list) {
        sources_.warn("points and lines are left out");
      } else if (primitive.field("attributes").find("POSITION")) {
        list.push_back(read_primitive(primitive, mode));
      }
    }
    found->second = owned_.keep(std::move(list));
  }
  return found->second;
}

Numbers<float> GltfMeshes::attribute_numbers(const Json& reference, const std::string& name) {
  const Json accessor = data_.entry("accessors", reference);
  Numbers<float> numbers;
  if (auto decoded = draco_.attributes.extract(name)) {
    numbers = std::move(decoded.mapped());
    normalise(numbers.values, accessor);
  } else {
    numbers = data_.read<float>(accessor);
  }
  if (name == "COLOR_0") {
    std::ranges::transform(numbers.values, numbers.values.begin(),
                           [](float value) { return std::clamp(value, 0.0F, 1.0F); });
  }
  return numbers;
}

template <class T>
std::span<const T> GltfMeshes::attribute(const Json& attributes, const std::string& name,
                                         std::optional<float> padding) {
  const auto reference = attributes.find(name);
  return reference ? elements<T>(attribute_numbers(*reference, name), *reference, padding)
                   : std::span<const T>{};
}

ModelPrimitive GltfMeshes::read_primitive(const Json& primitive, int mode) {
  const auto compressed = extension(primitive, "KHR_draco_mesh_compression");
  draco_ = compressed ? decode_draco(*compressed, data_) : DracoPrimitive{};
  const Json attributes = primitive.field("attributes");
  const GltfMaterials::Use& use = materials_.use(primitive.find("material"));

  ModelPrimitive out;
  out.material = use.material;
  out.positions = attribute<Vec3>(attributes, "POSITION");
  out.normals = attribute<Vec3>(attributes, "NORMAL");
  out.tangents = attribute<Vec4>(attributes, "TANGENT");
  out.colors = attribute<Vec4>(attributes, "COLOR_0", 1.0F);
  for (std::size_t i = 0; i < use.uv_sets.size(); ++i) {
    const std::string name = fmt::format("TEXCOORD_{}", use.uv_sets[i]);
    out.uvs[i] = attribute<Vec2>(attributes, name);
    if (out.uvs[i].empty()) {
      sources_.warn(fmt::format("a textured primitive has no {}, and takes one texel's colour", name));
    }
  }
  // A scene may give the model a picture, or an effect that reads UVs.
  if (use.uv_sets.empty()) {
    out.uvs[0] = attribute<Vec2>(attributes, "TEXCOORD_0");
  }
  read_skinning(attributes, out);
  out.indices =
      owned_.keep(compressed ? std::move(draco_.indices)
                             : as_triangle_list(read_indices(primitive, out.positions.size()), mode));
  draco_ = {};
  if (const auto targets = primitive.find("targets")) {
    std::vector<MorphTarget> list;
    for (const Json& target : targets->elements()) {
      list.push_back({attribute<Vec3>(target, "POSITION"), attribute<Vec3>(target, "NORMAL")});
      // Tangents that are derived from the UVs follow a morph, as fixed ones would not.
      out.tangents = target.find("TANGENT") ? std::span<const Vec4>{} : out.tangents;
      if (target.find("COLOR_0") || target.find("TEXCOORD_0")) {
        sources_.warn("morph targets do not change colours or UVs");
      }
    }
    out.morph_targets = owned_.keep(std::move(list));
  }
  return out;
}

std::vector<std::uint32_t> GltfMeshes::read_indices(const Json& primitive, std::size_t vertices) {
  if (const auto reference = primitive.find("indices")) {
    return data_.read<std::uint32_t>(data_.entry("accessors", *reference)).values;
  }
  std::vector<std::uint32_t> indices(vertices);
  std::iota(indices.begin(), indices.end(), 0);
  return indices;
}

void GltfMeshes::read_skinning(const Json& attributes, ModelPrimitive& out) {
  std::size_t sets = 0;
  while (attributes.find(fmt::format("JOINTS_{}", sets))) {
    ++sets;
  }
  const std::size_t vertices = out.positions.size();
  const auto interleaved = [&]<class T>(std::string_view prefix, std::vector<T> values) {
    for (std::size_t set = 0; set < sets; ++set) {
      const std::string name = fmt::format("{}_{}", prefix, set);
      const Json reference = attributes.field(name);
      const Numbers<float> numbers = attribute_numbers(reference, name);
      const auto fits = [](float number) { return number >= 0 && number <= UINT16_MAX; };
      if (numbers.values.size() != vertices * joints_per_set || !std::ranges::all_of(numbers.values, fits)) {
        reference.fail("it needs four numbers from 0 to 65535 for each vertex");
      }
      values.resize(vertices * sets * joints_per_set);
      for (std::size_t i = 0; i < vertices; ++i) {
        std::copy_n(&numbers.values[i * joints_per_set], joints_per_set,
                    &values[(i * sets + set) * joints_per_set]);
      }
    }
    return owned_.keep(std::move(values));
  };
  out.joints = interleaved("JOINTS", std::vector<std::uint16_t>());
  out.joint_weights = interleaved("WEIGHTS", std::vector<float>());
}

}  // namespace hariko::io
