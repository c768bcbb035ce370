// What `cut` and `polygon` share: the fill rule, and a mesh that is written with its islands.
#pragma once

#include "cli/mesh_output.h"
#include "hariko/shape.h"
#include "io/shape_file.h"

namespace hariko::cli {

class RegionOptions {
 public:
  void declare(Arguments& arguments) {
    arguments.choice("--fill", fill_, {"evenodd", "nonzero"},
                     "Which parts of a shape file's rings are solid");
    scale_ =
        arguments.add("--units-per-meter", units_per_meter_, "Also list convex colliders, for this scale");
    output_.declare(arguments);
  }

  void check() const {
    output_.check();
    if (scale_.given() && units_per_meter_ <= 0) {
      throw UsageError("--units-per-meter: expected a number above 0");
    }
  }

  FillRule fill() const { return fill_; }

  void write(const io::FlatMesh& mesh, std::span<const Island> islands, const std::string& input) const {
    output_.write(mesh, io::islands_json(islands, units_per_meter_, input));
  }

 private:
  FillRule fill_ = FillRule::even_odd;
  double units_per_meter_ = 0;
  Argument scale_{nullptr};
  MeshOutput output_;
};

}  // namespace hariko::cli
