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

/// For the triangles from index byte `at` on, which may overlap one another. `patches` may be null.
[[nodiscard]] inline bool record_singly(Buffer<Patch>* patches, std::size_t at, const MeshWriter& writer) {
  const std::size_t triangle_bytes = 3 * writer.index_size();
  bool grown = true;
  while (patches != nullptr && grown && at < writer.mark().index_byte) {
    at += triangle_bytes;
    grown = patches->push({at / triangle_bytes});
  }
  return grown;
}

}  // namespace hariko::stroke
