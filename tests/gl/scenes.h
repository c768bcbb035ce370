// Drawing small scenes for tests to measure.
#pragma once

#include <fmt/core.h>

#include <cmath>
#include <functional>
#include <string>
#include <utility>

#include "gl/pixels.h"
#include "gl/renderer.h"
#include "scene/scene_document.h"

namespace hariko::testing {

/// A picture in which each pixel is `pattern(u, v)`, with V up.
inline io::Image pattern_image(int side, const std::function<Color(float u, float v)>& pattern) {
  io::Image image(side, side);
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      image.at(x, y) = pattern((x + 0.5F) / side, 1 - (y + 0.5F) / side);
    }
  }
  return image;
}

/// `fields` are those of a scene document, which may name red.png, green.png, blue.png, split.png (red
/// on the left, blue on the right) and ring.png (opaque from 0.25 to 0.5 of its width from its middle).
inline scene::Scene scene_of(const std::string& fields) {
  scene::ObjectReader files;
  files.provide("red.png", io::Image(1, 1, red));
  files.provide("green.png", io::Image(1, 1, green));
  files.provide("blue.png", io::Image(1, 1, blue));
  files.provide("split.png", pattern_image(64, [](float u, float) { return u < 0.5F ? red : blue; }));
  files.provide("ring.png", pattern_image(256, [](float u, float v) {
                  return std::abs(std::hypot(u - 0.5F, v - 0.5F) - 0.375F) < 0.125F ? red : Color{0, 0, 0, 0};
                }));
  return scene::SceneDocument(io::Json::parse("{" + fields + "}", "test.json"), std::move(files)).scene;
}

template <class Predicate>
int count_pixels(const io::Image& image, Predicate holds) {
  return static_cast<int>(std::count_if(image.pixels.begin(), image.pixels.end(), holds));
}

/// How many pixels differ by more than `tolerance`.
inline int count_differences(const io::Image& a, const io::Image& b, int tolerance = 2) {
  int count = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i) {
    count += color_distance(a.pixels[i], b.pixels[i]) > tolerance ? 1 : 0;
  }
  return count;
}

/// The sRGB standard's curve, from linear light to a byte.
inline int srgb_byte(double light) {
  return static_cast<int>(
      std::lround(255 * (light <= 0.0031308 ? 12.92 * light : 1.055 * std::pow(light, 1 / 2.4) - 0.055)));
}

}  // namespace hariko::testing
