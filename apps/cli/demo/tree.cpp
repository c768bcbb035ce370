#include <algorithm>

#include "cli/demo/forest_art.h"
#include "cli/demo/paint.h"
#include "core/random.h"
#include "core/trigonometry.h"
#include "material/linear_color.h"
#include "scene/model_objects.h"
#include "scene/primitives.h"

namespace hariko::demo {
namespace {

using scene::Geometry;
using scene::unit;

struct Crown {
  Vec3 center;
  float radius;
};

constexpr Vec3 fork = {0.1F, 2.0F, 0};
constexpr Vec3 heart = {0, 4.2F, 0};
constexpr Crown crowns[] = {
    {{0.1F, 5.7F, 0.1F}, 1.35F},  {{1.6F, 4.5F, 0.5F}, 1.2F}, {{-1.5F, 4.7F, 0.6F}, 1.15F},
    {{0.1F, 4.5F, -1.6F}, 1.25F}, {{0.2F, 3.9F, 1.7F}, 1.0F}, {{-1.8F, 3.5F, -0.9F}, 0.95F},
    {{1.9F, 3.4F, -1.0F}, 0.85F},
};

Vec2 on_circle(double angle) {
  const Point direction = reproducible::direction(angle);
  return {static_cast<float>(direction.x), static_cast<float>(direction.y)};
}

Vec3 random_direction(Random& random) {
  const auto height = static_cast<float>(random.uniform(-1, 1));
  const Vec2 level = on_circle(random.uniform(0, 2 * pi)) * std::sqrt(1 - height * height);
  return {level.x, height, level.y};
}

/// A sprig of pale leaves, which the vertices tint.
io::Image leaf_texture() {
  constexpr int side = 128;
  constexpr int leaves = 11;
  constexpr double golden_angle = 2.39996;
  io::Image image(side, side, rgb(0xd0d0d0, 0));
  for (int i = leaves - 1; i >= 0; --i) {
    const Vec2 along = on_circle(i * golden_angle);
    const Vec2 middle = Vec2{side / 2.0F, side / 2.0F} + along * (12 + 3.1F * static_cast<float>(i));
    const auto leaf = [&](Vec2 p) {
      const Vec2 offset = perpendicular(along) * 15;
      return std::max(disc_distance(p, middle + offset, 24), disc_distance(p, middle - offset, 24));
    };
    const auto ink = [&](Vec2 p) {
      const Color green = mix(rgb(0xffffe8), rgb(0xc4d0c4), static_cast<float>(i) / leaves);
      return mix(green, rgb(0xa0b0a0), cross(along, p - middle) > 0 ? 0.3F : 0);
    };
    paint(image, leaf, ink);
  }
  return image;
}

/// A tapering tube along the curve that leaves `from` towards `bend` and ends at `to`.
Geometry limb(Vec3 from, Vec3 bend, Vec3 to, float base_radius, float tip_radius, float flare) {
  return scene::sheet(10, 8, [&](Vec2 uv) {
    const float t = uv.y;
    const Vec3 middle = from * ((1 - t) * (1 - t)) + bend * (2 * t * (1 - t)) + to * (t * t);
    const Vec3 along = unit((bend - from) * (1 - t) + (to - bend) * t);
    const Vec3 side = unit(cross(along, {0.01F, 0, 1}));
    const Vec2 turn = on_circle(2 * pi * uv.x);
    const Vec3 normal = side * turn.x + cross(along, side) * turn.y;
    const float ridge = on_circle(10 * pi * uv.x).x;
    const float root = flare * (1 - t) * (1 - t) * (1 - t) * (1 - t) * (1 + 0.4F * ridge);
    const Color bark = mix(rgb(0x9a6b47), rgb(0x5d3f30), 0.2F - 0.2F * ridge + middle.y / 6);
    return scene::SurfaceVertex{middle + normal * (base_radius + (tip_radius - base_radius) * t + root),
                                normal, uv, material::linear(bark)};
  });
}

/// Shaded as part of a soft ball: normals point away from the crown, and colour darkens into it.
void add_sprig(Geometry& foliage, const Crown& crown, Random& random) {
  constexpr float half_size = 0.42F;
  const Vec3 outward = random_direction(random);
  const auto depth = static_cast<float>(random.uniform(0.55, 1));
  const Vec3 middle = crown.center + Vec3{outward.x, outward.y * 0.8F, outward.z} * (crown.radius * depth);
  const Vec3 facing = unit(outward + random_direction(random) * 0.9F);
  const Vec3 right = unit(cross(random_direction(random), facing)) * half_size;
  const auto sun = static_cast<float>(0.45 + 0.4 * outward.y + random.uniform(-0.12, 0.12)) * depth +
                   (middle.y - heart.y) * 0.08F;
  const Color green = sun < 0.45F ? mix(rgb(0x2c6e55), rgb(0x69b045), sun / 0.45F)
                                  : mix(rgb(0x69b045), rgb(0xd2e465), (sun - 0.45F) / 0.55F);
  const auto first = static_cast<std::uint32_t>(foliage.vertices.size());
  for (const Vec2 uv : {Vec2{0, 0}, {1, 0}, {1, 1}, {0, 1}}) {
    const Vec3 position = middle + right * (2 * uv.x - 1) + cross(facing, right) * (2 * uv.y - 1);
    const Vec3 normal =
        unit(unit(position - crown.center) + unit(position - heart) * 0.5F + Vec3{0, 0.3F, 0});
    foliage.vertices.push_back({position, normal, uv, material::linear(green)});
  }
  // Both windings, as a double-sided material would turn the soft normals inwards on the back.
  for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3, 0, 2, 1, 0, 3, 2}) {
    foliage.indices.push_back(first + corner);
  }
}

}  // namespace

io::OwnedModel leafy_tree() {
  constexpr float sprigs_a_square_metre = 110;
  Random random(7);
  Geometry wood = limb({}, {-0.15F, 1, 0}, fork + Vec3{0, 0.3F, 0}, 0.3F, 0.24F, 0.3F);
  Geometry foliage;
  for (const Crown& crown : crowns) {
    const Vec3 bend = {crown.center.x * 0.35F, fork.y + (crown.center.y - fork.y) * 0.45F,
                       crown.center.z * 0.35F};
    wood.append(limb(fork - Vec3{0, 0.2F, 0}, bend, crown.center, 0.15F * crown.radius, 0.05F, 0));
    for (int i = 0; i < static_cast<int>(sprigs_a_square_metre * crown.radius * crown.radius); ++i) {
      add_sprig(foliage, crown, random);
    }
  }
  const io::OwnedModel trunk = scene::model_of(wood);
  io::OwnedModel tree = scene::model_of(foliage, leaf_texture(), {.alpha_mode = AlphaMode::mask});
  ModelPrimitive bark = trunk.model.nodes[0].primitives[0];
  bark.material = 1;
  tree.keep(std::vector{trunk});
  tree.model.materials = tree.keep(std::vector{tree.model.materials[0], ModelMaterial{}});
  const auto primitives = tree.keep(std::vector{tree.model.nodes[0].primitives[0], bark});
  tree.model.nodes = tree.keep(std::vector{ModelNode{.primitives = primitives}});
  return tree;
}

io::Image meadow() {
  constexpr int side = 1024;
  constexpr float half_road = 26;
  io::Image image(side, side);
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const Vec2 p = {static_cast<float>(x), static_cast<float>(y)};
      const float patches = value_noise(p / 24, 1);
      const float grain = value_noise(p / 3, 2);
      const Color grass = mix(rgb(0x6fa647), rgb(0xa9c85c), 0.75F * patches + 0.25F * grain);
      const Color sand = mix(rgb(0xd9b97c), rgb(0xecd59c), 0.5F * patches + 0.5F * grain);
      image.at(x, y) =
          mix(sand, grass, (std::abs(p.x - side / 2.0F) - half_road + 6 * patches + 4 * grain - 4) / 2);
    }
  }
  return image;
}

}  // namespace hariko::demo
