// Model files: glTF, GLB, OBJ and FBX in; GLB out.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "hariko/model.h"
#include "hariko/parallel.h"
#include "io/file.h"
#include "io/image_file.h"

namespace hariko::io {

/// All the textures of one model together.
inline constexpr std::size_t max_model_texture_pixels = std::size_t{1} << 29;

/// A model with the memory that it views. Copies share that memory.
class OwnedModel {
 public:
  /// The view lasts as long as this object or a copy of it.
  template <class T>
  std::span<const T> keep(std::vector<T> values) {
    const auto kept = std::make_shared<const std::vector<T>>(std::move(values));
    memory_.push_back(kept);
    return *kept;
  }
  std::string_view keep(std::string_view text);
  ImageView keep(Image image);

  /// Finds a clip by name, in any letter case, or else by its number from 0. Throws FileError,
  /// naming `file` and the clips that there are.
  int clip_index(const std::string& name, const std::string& file) const;
  /// What `clip_index` finds that clip by: its name, or else its number. Empty for -1.
  std::string clip_label(int index) const;

  Model model;
  /// Every file that was read, the model's own first.
  std::vector<std::string> sources;
  /// What the file has that the model does not show.
  std::vector<std::string> warnings;

 private:
  std::vector<std::shared_ptr<const void>> memory_;
};

/// The extension picks the format, and `parallel` decodes the textures. The model is valid.
/// Throws FileError.
OwnedModel read_model(const std::string& path, const ParallelFor& parallel = {});

/// A valid model as a binary glTF file, with its textures embedded. glTF has no shear, in a node's matrix
/// or in UVs, and a skinned mesh needs a joint for every vertex.
Bytes encode_glb(const Model& model);

}  // namespace hariko::io
