// Shows targets in the window whose context is current.
#pragma once

#include "gl/mesh.h"
#include "gl/program.h"
#include "gl/view.h"

namespace hariko::gl {

/// `corner` is in pixels from the window's bottom left. Afterwards the window is bound, and takes
/// sRGB values as they are.
class Display {
 public:
  Display();

  /// Its alpha is ignored.
  void show(const Target& target, Vector2<int> corner);
  void show(const Overdraw& overdraw, Vector2<int> corner, Color background);

 private:
  void cover(Program& program, const Target& target, Vector2<int> corner);

  Program picture_;
  Program heat_;
  Mesh no_vertices_;
};

}  // namespace hariko::gl
