#include "cli/demo/brush_art.h"

#include <algorithm>
#include <cmath>

#include "cli/demo/paint.h"

namespace hariko::demo {

io::Image brush_texture() {
  io::Image image(1024, 128);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const float along = (static_cast<float>(x) + 0.5F) / static_cast<float>(image.width);
      const float across = (static_cast<float>(y) + 0.5F) / static_cast<float>(image.height);
      const float bristles = 0.55F * value_noise({along * 5, across * 46}, 1) +
                             0.3F * value_noise({along * 16, across * 19}, 2) +
                             0.15F * value_noise({along * 190, across * 50}, 3);
      const float side = std::abs(2 * across - 1);
      const float head = std::max(1 - along * 36, 0.0F);
      const float edge = std::sqrt(side * side + head * head);
      const float dryness =
          0.08F + 0.5F * along * along + 0.85F * std::pow(edge, 7.0F) + 0.5F * std::pow(along, 24.0F);
      image.at(x, y) = mix(rgb(0xffffff, 0), rgb(0xffffff), (bristles - dryness) * 7 + 0.5F);
    }
  }
  return image;
}

}  // namespace hariko::demo
