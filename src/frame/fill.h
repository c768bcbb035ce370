// Fills the inside of a closed frame.
#pragma once

#include "core/mesh_writer.h"

namespace hariko::frame {

class Fill {
 public:
  explicit Fill(const Allocator* /*allocator*/) {}

  /// `outline` may run either way and repeat points; it is changed.
  Status write(Buffer<Vec2>& outline, Color color, Vec2 uv, MeshWriter& writer);
};

}  // namespace hariko::frame
