// What assimp sees of an OBJ file and its material libraries.
#pragma once

#include <assimp/DefaultIOSystem.h>
#include <assimp/scene.h>

#include <list>
#include <string>

#include "io/model_sources.h"

namespace hariko::io {

/// assimp skips a line that is indented or follows a byte order mark, and goes on silently without a
/// library or a material. This hands it tidy text, and notes what it went without.
class ObjFiles : public Assimp::DefaultIOSystem {
 public:
  explicit ObjFiles(ModelSources& sources) : sources_(sources) {}

  Assimp::IOStream* Open(const char* name, const char* mode) override;

  /// Throws FileError for a missing library, and warns of a material that none defines.
  void check_materials(const aiScene& scene) const;

 private:
  ModelSources& sources_;
  Bytes model_;
  std::list<Bytes> libraries_;
  std::string missing_;
};

}  // namespace hariko::io
