#include "cli/demo/space_art.h"

#include <array>

#include "cli/demo/paint.h"
#include "core/random.h"

namespace hariko::demo {
namespace {

constexpr Color pupil = rgb(0x2a1533);

/// Paints in coordinates from -1 to 1, whatever the image's size.
class Sheet {
 public:
  /// Clear pixels take the outline's colour, so that filtering draws no halo.
  Sheet(int size, Color outline)
      : image(size, size, {outline.r, outline.g, outline.b, 0}), half_(static_cast<float>(size) / 2) {}

  void fill(const Distance& shape, const Ink& ink, float blur = 0) {
    paint(
        image, [&](Vec2 p) { return shape(local(p)) * half_; }, [&](Vec2 p) { return ink(local(p)); },
        1 + blur * half_);
  }
  void fill(const Distance& shape, Color color, float blur = 0) {
    fill(shape, [color](Vec2) { return color; }, blur);
  }

  io::Image image;

 private:
  Vec2 local(Vec2 p) const { return p / half_ - Vec2{1, 1}; }

  float half_;
};

Vec2 mirrored(Vec2 p) {
  return {std::abs(p.x), p.y};
}

float star_distance(Vec2 p) {
  static const auto corners = [] {
    std::array<Vec2, 10> points;
    for (std::size_t i = 0; i < points.size(); ++i) {
      const double angle = pi / 2 + static_cast<double>(i) * pi / 5;
      points[i] =
          narrowed(Point{std::cos(angle), std::sin(angle)} * (i % 2 == 0 ? 0.86 : 0.46) - Point{0, 0.06});
    }
    return points;
  }();
  return polygon_distance(p, corners) - 0.13F;
}

float tentacle_distance(Vec2 p, float root_x, float reach, float sway) {
  constexpr int joints = 8;
  const auto spine = [&](float t) {
    return Vec2{root_x * (1 + 0.9F * t * t) + sway * t * std::sin(5.5F * t), -0.22F - reach * t};
  };
  float nearest = INFINITY;
  for (int i = 0; i < joints; ++i) {
    const float from = static_cast<float>(i) / joints;
    const float to = static_cast<float>(i + 1) / joints;
    nearest = std::min(
        nearest, capsule_distance(p, spine(from), spine(to), 0.068F - 0.036F * from, 0.068F - 0.036F * to));
  }
  return nearest;
}

float squid_distance(Vec2 point) {
  const Vec2 p = mirrored(point);
  constexpr std::array<Vec2, 3> fins = {{{0, 0.88F}, {-0.44F, 0.46F}, {0.44F, 0.46F}}};
  const float mantle = smooth_union(capsule_distance(p, {0, -0.02F}, {0, 0.5F}, 0.33F, 0.22F),
                                    polygon_distance(p, fins) - 0.06F, 0.08F);
  const float arms =
      std::min(tentacle_distance(p, 0.085F, 0.68F, -0.05F), tentacle_distance(p, 0.25F, 0.56F, -0.08F));
  return smooth_union(mantle, arms, 0.05F);
}

}  // namespace

io::Image star_sprite(int size) {
  constexpr Color outline = rgb(0xb8501a);
  Sheet sheet(size, outline);
  sheet.fill(star_distance, outline);
  sheet.fill([](Vec2 p) { return star_distance(p) + 0.035F; },
             [](Vec2 p) {
               const Color body = mix(rgb(0xffb624), rgb(0xffe66b), 0.6F + 0.7F * p.y - 0.2F * p.x);
               const Color lit =
                   mix(body, rgb(0xfffbd6), (star_distance(p + Vec2{-0.04F, 0.06F}) + 0.045F) * 22);
               return mix(lit, rgb(0xf58a1f), (star_distance(p + Vec2{0.05F, -0.08F}) + 0.04F) * 12);
             });
  sheet.fill([](Vec2 p) { return ellipse_distance(mirrored(p), {0.31F, -0.16F}, {0.095F, 0.06F}); },
             rgb(0xff6a55, 170), 0.05F);
  sheet.fill([](Vec2 p) { return ellipse_distance(mirrored(p), {0.18F, -0.01F}, {0.056F, 0.085F}); }, pupil);
  for (const float x : {-0.195F, 0.165F}) {
    sheet.fill([x](Vec2 p) { return disc_distance(p, {x, 0.025F}, 0.022F); }, rgb(0xffffff));
  }
  sheet.fill([](Vec2 p) { return ellipse_distance(p, {0, -0.19F}, {0.06F, 0.07F}); }, pupil);
  sheet.fill([](Vec2 p) { return ellipse_distance(p, {0, -0.222F}, {0.036F, 0.027F}); }, rgb(0xff6a6a));
  return std::move(sheet.image);
}

io::Image squid_sprite(int size) {
  constexpr Color outline = rgb(0x7c2462);
  Sheet sheet(size, outline);
  sheet.fill([](Vec2 p) { return squid_distance(p) - 0.026F; }, outline);
  sheet.fill(squid_distance, [](Vec2 p) {
    const Color body = mix(rgb(0xf76fa6), rgb(0xffc2d6), 0.55F + 0.6F * p.y - 0.5F * p.x);
    return mix(body, rgb(0xdb4c94), (squid_distance(p + Vec2{0.05F, -0.02F}) + 0.012F) * 24);
  });
  for (const Vec3 spot : {Vec3{-0.08F, 0.6F, 0.045F}, Vec3{0.07F, 0.49F, 0.032F}, Vec3{-0.06F, 0.39F, 0.025F},
                          Vec3{0.08F, 0.68F, 0.022F}}) {
    sheet.fill([spot](Vec2 p) { return disc_distance(p, {spot.x, spot.y}, spot.z); }, rgb(0xffffff, 170));
  }
  sheet.fill([](Vec2 p) { return ellipse_distance(mirrored(p), {0.15F, 0.06F}, {0.125F, 0.14F}); }, outline);
  sheet.fill([](Vec2 p) { return ellipse_distance(mirrored(p), {0.15F, 0.06F}, {0.107F, 0.122F}); },
             rgb(0xffffff));
  for (const float x : {-0.12F, 0.18F}) {
    sheet.fill([x](Vec2 p) { return disc_distance(p, {x, 0.085F}, 0.066F); }, pupil);
    sheet.fill([x](Vec2 p) { return disc_distance(p, {x - 0.02F, 0.112F}, 0.022F); }, rgb(0xffffff));
  }
  sheet.fill([](Vec2 p) { return std::abs(disc_distance(p, {0, -0.16F}, 0.042F)) - 0.016F; }, outline);
  return std::move(sheet.image);
}

io::Image night_sky(int width, int height) {
  io::Image sky(width, height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const Vec2 p = Vec2{static_cast<float>(x), static_cast<float>(y)} / static_cast<float>(height);
      const float cloud = 0.65F * value_noise(p * 2.2F, 3) + 0.35F * value_noise(p * 5.5F, 4);
      sky.at(x, y) = mix(mix(rgb(0x0c1030), rgb(0x1c1a4e), p.y), rgb(0x47307e), (cloud - 0.42F) * 1.5F);
    }
  }
  Random random(11);
  for (int i = 0; i < width * height / 3000; ++i) {
    const Vec2 centre = narrowed({random.uniform(0, width), random.uniform(0, height)});
    const auto radius = static_cast<float>(0.4 + 1.5 * std::pow(random.uniform(), 4));
    paint(
        sky, {centre - Vec2{4, 4}, centre + Vec2{4, 4}},
        [&](Vec2 p) { return disc_distance(p, centre, radius); }, [](Vec2) { return rgb(0xdfe4ff, 220); },
        1.6F);
  }
  return sky;
}

io::Image ink_edge() {
  constexpr int drips = 6;
  io::Image edge(128, 32, rgb(0x5b2bb5, 0));
  const auto soaked = [](Vec2 p) {
    return std::max(2 + 15 * value_noise({p.x * drips / 128, 0}, 8, drips) - p.y, p.y - 30);
  };
  paint(edge, soaked, [](Vec2 p) { return mix(rgb(0x9a66ff), rgb(0x5b2bc4), (p.y - 12) / 18); }, 2.5F);
  return edge;
}

}  // namespace hariko::demo
