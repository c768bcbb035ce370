// The cut screen's other half: tuning a sprite's tight mesh.
#pragma once

#include "hariko/sprite.h"
#include "studio/layer.h"

namespace hariko::studio {

class TightMesh {
 public:
  explicit TightMesh(const std::shared_ptr<Picture>& sprite);

  /// Traces again when an option changes. Throws io::FileError.
  void show_panel();

  /// The mesh, and beneath it a tint over what it shades and what a quad would.
  Layer triangles;
  Layer tint;

 private:
  void trace();

  TraceOptions options_ = {.max_vertices = 24};
  bool has_core_ = false;
  TraceReport report_;
};

}  // namespace hariko::studio
