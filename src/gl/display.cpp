#include "gl/display.h"

#include <epoxy/gl.h>

#include <algorithm>

namespace hariko::gl {

Display::Display()
    : picture_("#include \"entry/display.glsl\""),
      heat_("#define HK_HEAT\n#include \"entry/display.glsl\"") {}

void Display::show(const Target& target, Vector2<int> corner) {
  cover(picture_, target, corner);
}

void Display::show(const Overdraw& overdraw, Vector2<int> corner, Color background) {
  std::array<Vec4, 9> colors;
  std::ranges::transform(heat_colors(background), colors.begin(),
                         [](Color c) { return Vec4{c.r / 255.0F, c.g / 255.0F, c.b / 255.0F, 1}; });
  heat_.use();
  heat_.set("heat", colors);
  cover(heat_, overdraw.target(), corner);
}

void Display::cover(Program& program, const Target& target, Vector2<int> corner) {
  const Texture& texture = target.resolve();
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  glViewport(corner.x, corner.y, target.width(), target.height());
  reset_pipeline();
  // The shader encodes, as not every window can.
  glDisable(GL_FRAMEBUFFER_SRGB);
  program.use();
  program.set("map", texture);
  program.set("corner", Vec2{static_cast<float>(corner.x), static_cast<float>(corner.y)});
  no_vertices_.draw_unindexed(3);
}

}  // namespace hariko::gl
