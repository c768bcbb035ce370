#include "io/model_file.h"

#include <fmt/format.h>

#include <algorithm>

#include "io/assimp_reader.h"
#include "io/error.h"
#include "io/gltf_reader.h"
#include "io/json.h"
#include "io/model_sources.h"
#include "io/text.h"

namespace hariko::io {

std::string_view OwnedModel::keep(std::string_view text) {
  return {keep(std::vector(text.begin(), text.end())).data(), text.size()};
}

ImageView OwnedModel::keep(Image image) {
  return {keep(std::move(image.pixels)).data(), image.width, image.height};
}

int OwnedModel::clip_index(const std::string& name, const std::string& file) const {
  std::vector<std::string> names;
  int loose_match = -1;
  for (const ModelClip& clip : model.clips) {
    const int index = static_cast<int>(names.size());
    if (clip.name == name) {
      return index;
    }
    if (loose_match < 0 && (same_name(clip.name, name) || std::to_string(index) == name)) {
      loose_match = index;
    }
    names.push_back(clip.name.empty() ? std::to_string(index) : json_string(clip.name));
  }
  if (names.empty()) {
    fail(file, "there is no clip {}: the model has no animation", json_string(name));
  }
  if (loose_match < 0) {
    fail(file, "there is no clip {}; the clips are {}", json_string(name), fmt::join(names, ", "));
  }
  return loose_match;
}

std::string OwnedModel::clip_label(int index) const {
  if (index < 0) {
    return {};
  }
  const std::string name(model.clips[index].name);
  return !name.empty() && clip_index(name, {}) == index ? name : std::to_string(index);
}

OwnedModel read_model(const std::string& path, const ParallelFor& parallel) {
  OwnedModel owned;
  ModelSources sources(path, owned);
  const Bytes bytes = read_file(path);
  const std::string extension = extension_of(path);
  if (extension == ".gltf" || extension == ".glb") {
    read_gltf(bytes, sources, owned);
  } else if (extension == ".obj" || extension == ".fbx") {
    read_with_assimp(sources, owned);
  } else {
    fail(path, "not a model: its name must end in .gltf, .glb, .obj or .fbx");
  }
  sources.decode_images(parallel);
  require(validate(owned.model), path);
  return owned;
}

}  // namespace hariko::io
