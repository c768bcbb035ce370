// Draws 2D meshes into the bound target.
#pragma once

#include <array>
#include <optional>

#include "gl/mesh.h"
#include "gl/program.h"
#include "gl/view.h"
#include "io/flat_mesh.h"

namespace hariko::gl {

/// Its vertices and indices, but not its texture or origin.
Mesh upload(const io::FlatMesh& mesh);

/// Keeps its programs from frame to frame.
class FlatPainter {
 public:
  /// `indices` are those that `mesh` was made with, and `to_clip` is a scale and an offset. The
  /// wireframe view draws the edges alone. Sets no blending.
  void draw(const Mesh& mesh, std::span<const std::uint32_t> indices, const Texture& texture, Vec4 to_clip,
            View view);

 private:
  std::array<std::optional<Program>, 3> programs_;
};

}  // namespace hariko::gl
