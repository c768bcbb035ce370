#include "cli/demo/paint.h"

#include <algorithm>
#include <cmath>

#include "core/random.h"

namespace hariko::demo {
namespace {

std::uint8_t to_level(float value) {
  return static_cast<std::uint8_t>(std::lround(value));
}

float fraction_along(Vec2 p, Vec2 a, Vec2 b) {
  return a == b ? 0 : std::clamp(dot(p - a, b - a) / dot(b - a, b - a), 0.0F, 1.0F);
}

}  // namespace

Color mix(Color a, Color b, float t) {
  t = std::clamp(t, 0.0F, 1.0F);
  const auto blend = [t](float from, float to) { return to_level(from + (to - from) * t); };
  return {blend(a.r, b.r), blend(a.g, b.g), blend(a.b, b.b), blend(a.a, b.a)};
}

Color over(Color top, Color bottom) {
  const float alpha = top.a + bottom.a * (1 - top.a / 255.0F);
  Color result = mix(bottom, top, alpha == 0 ? 1 : top.a / alpha);
  result.a = to_level(alpha);
  return result;
}

float disc_distance(Vec2 p, Vec2 centre, float radius) {
  return length(p - centre) - radius;
}

float ellipse_distance(Vec2 p, Vec2 centre, Vec2 radii) {
  const Vec2 unit = {(p.x - centre.x) / radii.x, (p.y - centre.y) / radii.y};
  const float slope = length(Vec2{unit.x / radii.x, unit.y / radii.y});
  return slope == 0 ? -std::min(radii.x, radii.y) : length(unit) * (length(unit) - 1) / slope;
}

float capsule_distance(Vec2 p, Vec2 a, Vec2 b, float radius_a, float radius_b) {
  const float t = fraction_along(p, a, b);
  return disc_distance(p, a + (b - a) * t, radius_a + (radius_b - radius_a) * t);
}

float rounded_box_distance(Vec2 p, Vec2 centre, Vec2 half_size, float radius) {
  const Vec2 past =
      Vec2{std::abs(p.x - centre.x), std::abs(p.y - centre.y)} - half_size + Vec2{radius, radius};
  const float outside = length(Vec2{std::max(past.x, 0.0F), std::max(past.y, 0.0F)});
  return outside + std::min(std::max(past.x, past.y), 0.0F) - radius;
}

float polygon_distance(Vec2 p, std::span<const Vec2> corners) {
  float nearest = INFINITY;
  bool inside = false;
  Vec2 a = corners.back();
  for (const Vec2 b : corners) {
    nearest = std::min(nearest, capsule_distance(p, a, b, 0, 0));
    inside ^= (a.y > p.y) != (b.y > p.y) && (cross(b - a, p - a) > 0) == (b.y > a.y);
    a = b;
  }
  return inside ? -nearest : nearest;
}

float smooth_union(float a, float b, float radius) {
  const float overlap = std::max(radius - std::abs(a - b), 0.0F) / radius;
  return std::min(a, b) - overlap * overlap * radius / 4;
}

float value_noise(Vec2 p, std::uint32_t seed, int period) {
  const Vec2 corner = {std::floor(p.x), std::floor(p.y)};
  const auto lattice = [&](int dx, int dy) {
    const auto x = static_cast<std::uint64_t>(((static_cast<int>(corner.x) + dx) % period + period) % period);
    const auto y = static_cast<std::uint32_t>(static_cast<int>(corner.y) + dy);
    return static_cast<float>(Random(Random(seed).next() ^ (x << 32 | y)).uniform());
  };
  const auto ease = [](float t) { return t * t * (3 - 2 * t); };
  const float across = ease(p.x - corner.x);
  return std::lerp(std::lerp(lattice(0, 0), lattice(1, 0), across),
                   std::lerp(lattice(0, 1), lattice(1, 1), across), ease(p.y - corner.y));
}

void paint(io::Image& image, const Box2<float>& area, const Distance& shape, const Ink& ink, float softness) {
  const int right = std::min(image.width, static_cast<int>(std::ceil(area.max.x)));
  const int top = std::min(image.height, static_cast<int>(std::ceil(area.max.y)));
  for (int y = std::max(0, static_cast<int>(area.min.y)); y < top; ++y) {
    for (int x = std::max(0, static_cast<int>(area.min.x)); x < right; ++x) {
      const Vec2 centre = {x + 0.5F, y + 0.5F};
      const float coverage = std::min(0.5F - shape(centre) / softness, 1.0F);
      if (coverage > 0) {
        Color color = ink(centre);
        color.a = to_level(color.a * coverage);
        Color& pixel = image.at(x, image.height - 1 - y);
        pixel = over(color, pixel);
      }
    }
  }
}

void paint(io::Image& image, const Distance& shape, const Ink& ink, float softness) {
  paint(image, {{0, 0}, {static_cast<float>(image.width), static_cast<float>(image.height)}}, shape, ink,
        softness);
}

void paint(io::Image& image, const Distance& shape, Color color, float softness) {
  paint(image, shape, [color](Vec2) { return color; }, softness);
}

void overlay(io::Image& image, const ImageView& top, int x, int y) {
  for (int row = std::max(0, -y); row < std::min(top.height, image.height - y); ++row) {
    for (int column = std::max(0, -x); column < std::min(top.width, image.width - x); ++column) {
      Color& pixel = image.at(x + column, y + row);
      pixel = over(top.at(column, row), pixel);
    }
  }
}

}  // namespace hariko::demo
