// The files and images that a model file refers to.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "io/model_file.h"

namespace hariko::io {

/// Finds a model's other files, records them in its `sources`, and decodes its images.
class ModelSources {
 public:
  ModelSources(std::string path, OwnedModel& owned);

  const std::string& path() const { return path_; }

  /// The file that `name` means, or nothing. Names come from other people's machines, so either
  /// slash and any letter case will do, and a path that leads nowhere is tried beside the model
  /// and in its `textures` folder.
  std::string find(std::string_view name) const;
  /// Throws FileError, saying that this `kind` of file is missing.
  Bytes read(std::string_view name, std::string_view kind);
  void record(const std::string& file);
  void warn(const std::string& warning);

  /// Returns the image's index in the model. `decode` runs later, perhaps on another thread.
  int add_image(std::function<Image()> decode);
  /// Returns a function for `add_image`, once the image is known to be within the pixel limit.
  std::function<Image()> decoder(Bytes bytes, std::string_view name);
  void decode_images(const ParallelFor& parallel);

 private:
  std::string path_;
  OwnedModel& owned_;
  std::vector<std::function<Image()>> decoders_;
  std::size_t pixels_ = 0;
};

}  // namespace hariko::io
