// Draws layers and scenes in part of a window, in any view, and counts what it draws.
#pragma once

#include <memory>
#include <span>

#include "gl/view.h"
#include "studio/layer.h"

namespace hariko::scene {
struct Scene;
}

namespace hariko::studio {

/// What lies between the world and the canvas, in 2D.
struct FlatView {
  Point center;
  /// Pixels a unit.
  double zoom = 1;
};

struct DrawCounts {
  std::size_t meshes = 0;
  std::size_t vertices = 0;
  std::size_t triangles = 0;
  /// Only in the overdraw view.
  std::size_t shaded_pixels = 0;
};

/// Belongs to the context that was current when it was made.
class Viewport {
 public:
  Viewport();
  ~Viewport();

  /// Starts a frame in `area`: pixels from the window's bottom left corner.
  void begin(const Box2<int>& area, double scale = 1);
  void show(std::span<Layer* const> layers, const FlatView& flat, Color background, int samples = 1);
  /// In one of `columns` side by side. Sets the scene's size to that of the column.
  void show(scene::Scene& scene, int column = 0, int columns = 1);
  /// Off the screen, at the scene's own size.
  io::Image picture(const scene::Scene& scene);

  gl::View view = gl::View::shaded;
  bool multisamples = true;
  DrawCounts counts;

 private:
  struct Painters;

  const gl::Target& target(Vector2<int> size, int samples);
  void draw(std::span<Layer* const> layers, const FlatView& flat, gl::View as);
  void show(const gl::Overdraw& overdraw, Vector2<int> corner);

  std::unique_ptr<Painters> painters_;
  gl::Target target_;
  int samples_ = 0;
  Box2<int> area_;
  double scale_ = 1;
};

}  // namespace hariko::studio
