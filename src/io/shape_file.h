// SHAPE.json and CUTS.json, which docs/formats.md describes.
#pragma once

#include <string>
#include <vector>

#include "hariko/destructible.h"
#include "io/json.h"

namespace hariko::io {

/// Rings that own their points.
class RingSet {
 public:
  /// Takes an array of rings, or one ring.
  void append(const Json& rings);
  /// Valid until the next `append`.
  Shape shape(FillRule fill);

 private:
  std::vector<std::vector<Point>> rings_;
  std::vector<Ring> views_;
};

RingSet read_shape_file(const std::string& path);

/// Applies the file's cuts in order. Throws FileError, naming the cut, at the first that fails.
void apply_cuts(const Json& document, Destructible& target);

/// The `"islands"` field of a mesh document. With `units_per_meter` above 0, each island lists its
/// convex colliders. `file` names the input in an error.
std::string islands_json(std::span<const Island> islands, double units_per_meter, const std::string& file);

}  // namespace hariko::io
