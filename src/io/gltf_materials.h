// The materials of a glTF file.
#pragma once

#include <algorithm>
#include <bit>
#include <map>
#include <optional>
#include <vector>

#include "io/gltf_data.h"

namespace hariko::io {

/// Reads the materials that primitives use, and fetches the images that those use.
class GltfMaterials {
 public:
  GltfMaterials(GltfData& data, ModelSources& sources) : data_(data), sources_(sources) {}

  struct Use {
    /// Its index in `materials`.
    int material = 0;
    /// The n of each TEXCOORD_n that its textures read, in the order of the model's UV sets.
    std::vector<int> uv_sets;
  };

  /// Without a reference, it is the specification's default material.
  const Use& use(const std::optional<Json>& reference);

  std::vector<ModelMaterial> materials;

 private:
  ModelMaterial read_material(const Json& material, Use& use);
  ModelTexture read_texture(const std::optional<Json>& info, Use& use);
  int read_image(const Json& texture);

  GltfData& data_;
  ModelSources& sources_;
  /// Both are keyed by the file's indices.
  std::map<int, Use> uses_;
  std::map<int, int> images_;
};

/// Reads the field `key` into a float, or into a struct of floats, if it is there.
template <class T>
void read_floats(const Json& object, std::string_view key, T& value) {
  const auto field = object.find(key);
  if (!field) {
    return;
  }
  if constexpr (std::is_same_v<T, float>) {
    value = static_cast<float>(field->number());
  } else {
    std::array<float, sizeof(T) / sizeof(float)> floats{};
    std::ranges::copy(field->numbers(floats.size()), floats.begin());
    value = std::bit_cast<T>(floats);
  }
}

}  // namespace hariko::io
