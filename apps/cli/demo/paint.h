// Paints the sample art from signed distance functions. Coordinates are pixels, with y up.
#pragma once

#include <functional>
#include <span>

#include "io/image_file.h"

namespace hariko::demo {

/// The signed distance to a shape's edge, negative inside.
using Distance = std::function<float(Vec2)>;
using Ink = std::function<Color(Vec2)>;

/// 0xrrggbb.
constexpr Color rgb(std::uint32_t hex, std::uint8_t alpha = 255) {
  return {static_cast<std::uint8_t>(hex >> 16), static_cast<std::uint8_t>(hex >> 8),
          static_cast<std::uint8_t>(hex), alpha};
}

/// `t` is clamped to [0, 1].
Color mix(Color a, Color b, float t);
/// `top` over `bottom`, in straight alpha.
Color over(Color top, Color bottom);

float disc_distance(Vec2 p, Vec2 centre, float radius);
/// Approximate away from the edge.
float ellipse_distance(Vec2 p, Vec2 centre, Vec2 radii);
/// A segment whose radius changes from one end to the other.
float capsule_distance(Vec2 p, Vec2 a, Vec2 b, float radius_a, float radius_b);
float rounded_box_distance(Vec2 p, Vec2 centre, Vec2 half_size, float radius);
float polygon_distance(Vec2 p, std::span<const Vec2> corners);
/// The union of two distances, filleted over `radius`.
float smooth_union(float a, float b, float radius);
/// Smooth noise from 0 to 1 with features one unit across. It repeats every `period` units in x.
float value_noise(Vec2 p, std::uint32_t seed, int period = 1 << 20);

/// Paints `shape` over `image`, with an edge `softness` pixels wide.
void paint(io::Image& image, const Distance& shape, const Ink& ink, float softness = 1);
void paint(io::Image& image, const Distance& shape, Color color, float softness = 1);
/// The same, but only inside `area`: much faster for a small shape.
void paint(io::Image& image, const Box2<float>& area, const Distance& shape, const Ink& ink,
           float softness = 1);

/// Lays `top` over `image`, with its top left corner at column `x` and row `y`.
void overlay(io::Image& image, const ImageView& top, int x, int y);

}  // namespace hariko::demo
