// The squid game, part 2: the picture. hariko makes the meshes, and any renderer could draw them.
#pragma once

#include <hariko/frame.h>
#include <hariko/trail.h>

#include "game.h"
#include "gl/display.h"
#include "gl/flat_painter.h"

namespace squid {

/// Needs a current GL context.
class Picture {
 public:
  explicit Picture(const hariko::ImageView& star_sprite);

  /// Call it after every tick.
  void follow(const Game& game);
  /// Fills the window, which is `size` pixels.
  void draw(Game& game, hariko::Vector2<int> size);

 private:
  void draw_stars(Game& game);
  void draw_squid(const Game& game);
  void draw_hud(const Game& game);
  void stroke(std::span<const hariko::StrokePoint> points, hariko::StrokeStyle style);
  /// Draws what has gathered in the batch, and empties it.
  void flush(const hariko::gl::Texture& texture);

  hariko::gl::Texture white_{hariko::ImageView{}};
  hariko::gl::Texture star_;
  hariko::gl::Texture squid_;
  hariko::gl::Texture wet_edge_;
  hariko::gl::FlatPainter painter_;
  hariko::gl::Display display_;
  hariko::gl::Target target_;
  /// Pixels a unit.
  float scale_ = 1;

  hariko::Trail trail_;
  hariko::Brush brush_;
  hariko::Frame panel_;
  hariko::Mesh mesh_;
  hariko::io::FlatMesh batch_;
  double seconds_ = 0;
  Point last_position_;
  int best_ = 0;
};

}  // namespace squid
