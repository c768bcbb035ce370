#include "io/obj_files.h"

#include <assimp/MemoryIOWrapper.h>

#include <algorithm>

#include "io/error.h"
#include "io/json.h"
#include "io/path.h"
#include "io/text.h"

namespace hariko::io {
namespace {

Bytes tidied(std::string_view text) {
  text = without_byte_order_mark(text);
  Bytes tidy;
  tidy.reserve(text.size() + 1);
  while (!text.empty()) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    const std::string_view line = text.substr(0, text.find('\n'));
    tidy.append(line) += '\n';
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
  return tidy;
}

Assimp::IOStream* stream_of(const Bytes& text) {
  return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(text.data()), text.size());
}

}  // namespace

Assimp::IOStream* ObjFiles::Open(const char* name, const char* /*mode*/) {
  if (name == sources_.path()) {
    if (model_.empty()) {
      model_ = tidied(read_file(name));
    }
    return stream_of(model_);
  }
  const std::string folder = path_of(sources_.path()).parent_path().string() + "/";
  std::string_view relative = name;
  relative.remove_prefix(folder != "/" && relative.starts_with(folder) ? folder.size() : 0);
  const std::string file = sources_.find(relative);
  if (file.empty()) {
    missing_ = missing_.empty() ? relative : missing_;
    return nullptr;
  }
  // After a miss, assimp tries the library that is named like the model.
  missing_.clear();
  sources_.record(file);
  return stream_of(libraries_.emplace_back(tidied(read_file(file, max_text_bytes))));
}

void ObjFiles::check_materials(const aiScene& scene) const {
  if (!missing_.empty()) {
    fail(sources_.path(), "the material library {} is missing", json_string(missing_));
  }
  for (const aiMaterial* material : std::span(scene.mMaterials, scene.mNumMaterials)) {
    const std::string name = material->GetName().C_Str();
    const auto mentions_it = [&](const Bytes& library) { return library.find(name) != Bytes::npos; };
    if (name != AI_DEFAULT_MATERIAL_NAME && std::ranges::none_of(libraries_, mentions_it)) {
      sources_.warn(fmt::format("the material {} is not defined, and is grey", json_string(name)));
    }
  }
}

}  // namespace hariko::io
