// What the kernel knows of where its triangles cannot overlap, so that blending once need not test it.
#pragma once

#include <cstddef>

#include "core/mesh_writer.h"

namespace hariko::stroke {

/// Consecutive triangles, none of which overlaps another.
struct Patch {
  /// One past its last triangle.
  std::size_t stop = 0;
  /// The absolute slope of its joint's turn.
  float turn = 0;
  /// Whether its edges meet those of the patches before and after it. Smooth patches cannot overlap
  /// until they have turned a long way.
  bool smooth = false;
};

/// For the triangles from `first` on, which may overlap one another. `patches` is null, or has room.
inline void record_singly(Buffer<Patch>* patches, std::size_t first, const MeshWriter& writer) {
  while (patches != nullptr && first < writer.triangle_count()) {
    patches->push_reserved({++first});
  }
}

}  // namespace hariko::stroke
