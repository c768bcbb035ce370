#include "gl/view.h"

#include <algorithm>
#include <array>

namespace hariko::gl {

std::array<Color, 9> heat_colors(Color background) {
  return {{background,
           {44, 98, 214},
           {40, 190, 120},
           {246, 214, 60},
           {250, 146, 44},
           {232, 56, 52},
           {226, 70, 170},
           {240, 170, 236},
           {255, 255, 255}}};
}

Overdraw::Overdraw(int width, int height) : target_(width, height, {.format = Format::r16f, .depth = true}) {
  target_.clear();
  set_blend(Blend::add);
}

std::uint64_t Overdraw::shaded_pixels() const {
  std::uint64_t total = 0;
  for (const Vec4& layers : target_.read_floats()) {
    total += static_cast<std::uint64_t>(layers.x);
  }
  return total;
}

io::Image Overdraw::picture(Color background) const {
  const std::array<Color, 9> heat = heat_colors(background);
  const std::vector<Vec4> counts = target_.read_floats();
  io::Image image(target_.width(), target_.height());
  auto count = counts.begin();
  for (int y = image.height - 1; y >= 0; --y) {
    for (int x = 0; x < image.width; ++x, ++count) {
      image.at(x, y) = heat[std::min(static_cast<std::size_t>(count->x), heat.size() - 1)];
    }
  }
  return image;
}

}  // namespace hariko::gl
