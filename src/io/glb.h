// Assembles a binary glTF 2.0 file.
#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <span>

#include "hariko/image.h"
#include "io/file.h"

namespace hariko::io {

/// Lays out the binary chunk and its accessors. The caller adds meshes, materials and nodes to
/// `document`. Every `add_` call returns the new entry's index.
class Glb {
 public:
  Glb();

  /// What an accessor's data is bound as, by its OpenGL name.
  enum class Target { none = 0, vertices = 34962, indices = 34963 };
  enum class Wrap { repeat = 10497, clamp = 33071, mirror = 33648 };

  /// `width` is 1, 2, 3, 4 or 16 components an element. The accessor states its bounds.
  int add_floats(std::span<const float> values, int width, Target target = Target::vertices);
  /// Not normalised: joint numbers, for example.
  int add_shorts(std::span<const std::uint16_t> values, int width);
  /// In 16 bits where they fit.
  int add_indices(std::span<const std::uint32_t> indices);
  /// Embeds the image as a PNG.
  int add_texture(const ImageView& image, Wrap u, Wrap v);
  /// Appends `entry` to one of the document's top-level arrays.
  int add(const char* array, nlohmann::json entry);

  Bytes finish();

  nlohmann::json document;

 private:
  int add_view(std::span<const std::byte> bytes, Target target);
  int add_accessor(std::span<const std::byte> bytes, int component, std::size_t count, int width,
                   Target target);

  Bytes binary_;
};

}  // namespace hariko::io
