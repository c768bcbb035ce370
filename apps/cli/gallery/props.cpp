#include "cli/gallery/props.h"

#include <algorithm>

#include "cli/demo/paint.h"
#include "core/runtime.h"
#include "material/linear_color.h"
#include "scene/primitives.h"

namespace hariko::gallery {
namespace {

using demo::disc_distance;
using demo::mix;
using demo::paint;
using demo::rgb;
using demo::value_noise;
using scene::SurfaceVertex;

constexpr float tau = 2 * static_cast<float>(pi);
constexpr int side = 256;
constexpr Vec2 middle = {side / 2.0F, side / 2.0F};

io::Image picture_of(const demo::Ink& ink) {
  io::Image image(side, side);
  paint(image, [](Vec2) { return -1.0F; }, ink);
  return image;
}

/// A trefoil, which passes in front of itself from every side.
scene::Geometry knot(const std::function<Color(float along)>& color) {
  constexpr float tube = 0.17F;
  const auto curve = [](float along) {
    const float t = tau * (along - std::floor(along));
    return Vec3{std::sin(t) + 2 * std::sin(2 * t), std::cos(t) - 2 * std::cos(2 * t),
                -1.2F * std::sin(3 * t)} *
           0.19F;
  };
  return scene::sheet(150, 24, [&](Vec2 uv) {
    const Vec3 ahead = scene::unit(curve(uv.x + 1e-3F) - curve(uv.x - 1e-3F));
    const Vec3 out = scene::unit(cross(ahead, {0, 0, 1}));
    const Vec3 normal = out * std::cos(tau * uv.y) + cross(out, ahead) * std::sin(tau * uv.y);
    return SurfaceVertex{curve(uv.x) + normal * tube, normal, uv, material::linear(color(uv.x))};
  });
}

Color rainbow(float along) {
  constexpr Color stops[] = {rgb(0xff4f6d), rgb(0xffc93c), rgb(0x43d17a), rgb(0x2fa8ff), rgb(0xa463ff)};
  const float place = along * std::size(stops);
  const auto stop = static_cast<std::size_t>(place);
  return mix(stops[stop % std::size(stops)], stops[(stop + 1) % std::size(stops)], place - stop);
}

scene::Geometry hills() {
  const auto point = [](Vec2 uv) {
    const Vec2 p = uv * 2 - Vec2{1, 1};
    const float island = std::max(1 - dot(p, p) * 1.1F, 0.0F);
    const float peak = std::exp(-5.5F * dot(p - Vec2{-0.1F, 0.15F}, p - Vec2{-0.1F, 0.15F}));
    const float rough = value_noise(uv * 6, 2) + 0.4F * value_noise(uv * 15, 7);
    return Vec3{p.x, island * island * 0.3F * rough + 0.5F * peak * (0.6F + 0.5F * rough) - 0.02F, -p.y};
  };
  return scene::sheet(96, 96, [&](Vec2 uv) {
    const Vec3 normal =
        cross(point(uv + Vec2{0.005F, 0}) - point(uv), point(uv + Vec2{0, 0.005F}) - point(uv));
    return SurfaceVertex{point(uv), scene::unit(normal), uv};
  });
}

io::Image crate() {
  const auto wood = [](float along, float across, Color dark, Color light) {
    return mix(dark, light, value_noise({along / 60, across / 3}, 4));
  };
  io::Image image = picture_of([&](Vec2 p) {
    return std::fmod(p.x + 20, 42.0F) < 3 ? rgb(0x5a3418) : wood(p.y, p.x, rgb(0xb5762f), rgb(0xd39a4e));
  });
  const auto battens = [](Vec2 p) {
    return std::min(std::abs(p.x - p.y) * 0.707F - 17, -demo::rounded_box_distance(p, middle, {96, 96}, 1));
  };
  paint(image, [&](Vec2 p) { return battens(p) - 4; }, rgb(0x4a2a12, 200), 5);
  paint(image, battens, [&](Vec2 p) { return wood(p.x, p.y, rgb(0xdca458), rgb(0xf0c27c)); });
  for (const Vec2 nail : {Vec2{17, 17}, Vec2{239, 17}, Vec2{17, 239}, Vec2{239, 239}}) {
    paint(image, [&](Vec2 p) { return disc_distance(p, nail, 5); }, rgb(0x4d4f5c));
  }
  return image;
}

io::Image card(Color paper, Color ink, const demo::Distance& emblem) {
  io::Image image(side, side, paper);
  paint(
      image, [](Vec2 p) { return std::abs(demo::rounded_box_distance(p, middle, {112, 112}, 14)) - 3; }, ink);
  paint(image, emblem, ink);
  return image;
}

float sun(Vec2 p) {
  const Vec2 offset = p - middle;
  const float ray = std::abs(std::sin(6 * std::atan2(offset.y, offset.x)));
  return std::min(length(offset) - 44,
                  std::max(52 - length(offset), 0.3F * (length(offset) - 96 + 60 * ray)));
}

float moon(Vec2 p) {
  return std::max(disc_distance(p, middle, 74), -disc_distance(p, middle + Vec2{34, 16}, 62));
}

io::Image flag() {
  io::Image image =
      picture_of([](Vec2 p) { return std::abs(p.y - middle.y) > 92 ? rgb(0xfff3dc) : rgb(0xe0383f); });
  paint(
      image, [](Vec2 p) { return sun(middle + Vec2{1.9F * (p.x - middle.x), 1.3F * (p.y - middle.y)}); },
      rgb(0xffd45e));
  return image;
}

io::Image leaf() {
  io::Image image(side, side);
  const auto blade = [](Vec2 p) {
    const float teeth = 5 * std::abs(std::sin(0.14F * (p.y - std::abs(p.x - middle.x))));
    return std::max(disc_distance(p, {50, 140}, 142), disc_distance(p, {206, 140}, 142)) + teeth;
  };
  paint(image, blade, [](Vec2 p) {
    const float vein = std::sin(0.09F * (p.y - std::abs(p.x - middle.x)));
    return mix(rgb(0x3f9b3c), rgb(0xb4e068), std::max(14 * std::abs(vein) - 13, 0.0F) + p.y / 900);
  });
  paint(image, [](Vec2 p) { return demo::capsule_distance(p, {128, 2}, {128, 236}, 5, 1); }, rgb(0xc4e37c));
  return image;
}

Color ramp(Vec2 p) {
  const Color shaded = mix(rgb(0x2a2370), rgb(0xa02a68), p.x - 112);
  return mix(mix(shaded, rgb(0xc2703a), p.x - 168), rgb(0xc8bb80), p.x - 226);
}

Color grain(Vec2 p) {
  return mix(rgb(0xc4c4c4), rgb(0xffffff), value_noise(p / 32, 9, side / 32));
}

}  // namespace

scene::ObjectReader props() {
  scene::ObjectReader files;
  files.provide("knot.glb", scene::model_of(knot([](float) { return Color{}; })));
  files.provide("rainbow.glb", scene::model_of(knot(rainbow)));
  files.provide("hills.glb", scene::model_of(hills()));
  files.provide("crate.png", crate());
  files.provide("sun.png", card(rgb(0xfff0cc), rgb(0xef7d1a), sun));
  files.provide("moon.png", card(rgb(0x2c3a8c), rgb(0xffe9a0), moon));
  files.provide("flag.png", flag());
  files.provide("leaf.png", leaf());
  files.provide("ramp.png", picture_of(ramp));
  files.provide("grain.png", picture_of(grain));
  return files;
}

}  // namespace hariko::gallery
