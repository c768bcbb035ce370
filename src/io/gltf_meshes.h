// The meshes of a glTF file.
#pragma once

#include <map>
#include <span>

#include "io/gltf_materials.h"

namespace hariko::io {

/// Reads each mesh once, however many nodes show it.
class GltfMeshes {
 public:
  GltfMeshes(GltfData& data, GltfMaterials& materials, ModelSources& sources, OwnedModel& owned)
      : data_(data), materials_(materials), sources_(sources), owned_(owned) {}

  std::span<const ModelPrimitive> primitives(const Json& reference);

  /// An accessor as structs of floats. With `padding`, elements may be one float short.
  template <class T>
  std::span<const T> elements(const Json& reference, std::optional<float> padding = {}) {
    return elements<T>(data_.read<float>(data_.entry("accessors", reference)), reference, padding);
  }

 private:
  template <class T>
  std::span<const T> elements(const Numbers<float>& numbers, const Json& reference,
                              std::optional<float> padding) {
    std::array<float, sizeof(T) / sizeof(float)> floats{};
    floats.back() = padding.value_or(0);
    if (numbers.width != floats.size() && !(padding && numbers.width + 1 == floats.size())) {
      reference.fail("its accessor is of the wrong type");
    }
    std::vector<T> values(numbers.values.size() / numbers.width);
    for (std::size_t i = 0; i < values.size(); ++i) {
      std::copy_n(&numbers.values[i * numbers.width], numbers.width, floats.begin());
      values[i] = std::bit_cast<T>(floats);
    }
    return owned_.keep(std::move(values));
  }

  template <class T>
  std::span<const T> attribute(const Json& attributes, const std::string& name,
                               std::optional<float> padding = {});
  Numbers<float> attribute_numbers(const Json& reference, const std::string& name);
  ModelPrimitive read_primitive(const Json& primitive, int mode);
  std::vector<std::uint32_t> read_indices(const Json& primitive, std::size_t vertices);
  void read_skinning(const Json& attributes, ModelPrimitive& out);

  GltfData& data_;
  GltfMaterials& materials_;
  ModelSources& sources_;
  OwnedModel& owned_;
  std::map<int, std::span<const ModelPrimitive>> meshes_;
  /// Of the primitive that is being read.
  DracoPrimitive draco_;
};

}  // namespace hariko::io
