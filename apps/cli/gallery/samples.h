// One small scene for each effect.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace hariko::gallery {

struct Sample {
  /// An effect's name, unless the sample has a caption.
  std::string_view name;
  /// The JSON of the first object's material, and the rest of its fields.
  std::string_view material;
  std::string_view subject;
  /// The JSON of more objects, or nothing.
  std::string_view company;
  /// For a sample that shows a combination.
  std::string_view caption;
};

std::span<const Sample> samples();

/// A scene document, `side` pixels square. It names the files of `props`.
std::string sample_document(const Sample& sample, int side);

}  // namespace hariko::gallery
