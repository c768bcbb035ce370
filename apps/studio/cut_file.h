// The cut screen's document: a sprite, and the pieces that are left of it. docs/studio.md has the format.
#pragma once

#include <string>
#include <vector>

#include "hariko/vector.h"

namespace hariko::studio {

struct PieceState {
  /// In the sprite's pixels, filled even-odd.
  std::vector<std::vector<Point>> rings;
  /// The piece is turned counter-clockwise about (0, 0) by `angle` radians, then moved by `position`.
  Point position;
  double angle = 0;
  /// Whether it falls.
  bool is_loose = false;
};

struct CutDocument {
  /// Empty for the sample.
  std::string sprite;
  std::vector<PieceState> pieces;
};

/// Throws io::FileError.
CutDocument read_cut(const std::string& file);
/// For a file at `file`.
std::string cut_json(const CutDocument& document, const std::string& file);

}  // namespace hariko::studio
