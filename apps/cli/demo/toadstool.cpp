#include <algorithm>

#include "cli/demo/forest_art.h"
#include "cli/demo/paint.h"
#include "core/trigonometry.h"
#include "material/linear_color.h"
#include "scene/crowd.h"
#include "scene/model_objects.h"
#include "scene/primitives.h"

namespace hariko::demo {
namespace {

enum Joint : std::uint16_t { hips, head, left_leg, right_leg, left_arm, right_arm, joint_count };

/// At rest, in the model's space. Every joint but the hips is a child of the hips.
constexpr std::array<Vec3, joint_count> joint_places = {{{0, 0.38F, 0},
                                                         {0, 0.75F, 0},
                                                         {0.15F, 0.36F, 0},
                                                         {-0.15F, 0.36F, 0},
                                                         {0.27F, 0.66F, 0},
                                                         {-0.27F, 0.66F, 0}}};
constexpr float stride_seconds = 0.8F;
constexpr int stride_keys = 16;
constexpr Color cream = rgb(0xfff0d2);

/// A figure made of ellipsoids. Each vertex follows one joint, eased into the hips near its root.
class Figure {
 public:
  /// `grip` gives the joint's weight at a height.
  template <class Grip>
  void add(Joint joint, Vec3 center, Vec3 radii, Vec3 degrees, Color color, int segments, Grip grip) {
    const std::size_t first = geometry.vertices.size();
    geometry.append(scene::sphere(1, segments), scene::placement(center, degrees, radii));
    for (scene::SurfaceVertex& vertex : std::span(geometry.vertices).subspan(first)) {
      const float weight = std::clamp(grip(vertex.position.y), 0.0F, 1.0F);
      vertex.color = material::linear(color);
      joints.insert(joints.end(), {joint, hips});
      weights.insert(weights.end(), {weight, 1 - weight});
    }
  }

  void add(Joint joint, Vec3 center, Vec3 radii, Color color, Vec3 degrees = {}, int segments = 12) {
    add(joint, center, radii, degrees, color, segments, [](float) { return 1.0F; });
  }

  scene::Geometry geometry;
  std::vector<std::uint16_t> joints;
  std::vector<float> weights;
};

void add_cap(Figure& figure) {
  constexpr Vec3 center = {0, 1.12F, -0.04F};
  constexpr Vec3 radii = {0.62F, 0.4F, 0.62F};
  constexpr int spots = 11;
  const std::size_t first = figure.geometry.vertices.size();
  figure.add(head, center, radii, rgb(0xe8402f), {}, 28);
  // The lower half is pressed flat, into gills.
  for (scene::SurfaceVertex& vertex : std::span(figure.geometry.vertices).subspan(first)) {
    if (const float below = center.y - vertex.position.y; below > 0) {
      vertex.position.y += below * 0.75F;
      vertex.color = below > 0.15F ? material::linear(rgb(0xe9c9a0)) : vertex.color;
    }
  }
  for (int i = 0; i < spots; ++i) {
    const float tilt = i == 0 ? 0 : (i % 2 == 0 ? 42 : 68);
    const Vec3 degrees = {tilt, 36.0F * static_cast<float>(i), 0};
    const Vec3 out = scene::transform_direction(scene::placement({}, degrees), {0, 1, 0});
    const Vec3 place = center + Vec3{out.x * radii.x, out.y * radii.y, out.z * radii.z} * 0.98F;
    const float size = i % 2 == 0 ? 0.125F : 0.095F;
    figure.add(head, place, {size, 0.03F, size}, rgb(0xfffaf0), {tilt * 0.8F, degrees.y, 0});
  }
}

Figure sculpt() {
  Figure figure;
  figure.add(head, {0, 0.68F, 0}, {0.33F, 0.46F, 0.31F}, {}, cream, 24,
             [](float y) { return (y - 0.45F) / 0.3F; });
  add_cap(figure);
  figure.add(head, {0, 0.68F, 0.3F}, {0.045F, 0.028F, 0.02F}, rgb(0x8a3a30));
  for (const float side : {1.0F, -1.0F}) {
    const Joint leg = side > 0 ? left_leg : right_leg;
    const Joint arm = side > 0 ? left_arm : right_arm;
    figure.add(head, {0.115F * side, 0.8F, 0.275F}, {0.042F, 0.066F, 0.03F}, rgb(0x2a1c22),
               {0, 20 * side, 0});
    figure.add(head, {0.2F * side, 0.7F, 0.238F}, {0.055F, 0.036F, 0.02F}, rgb(0xff9d8a), {0, 38 * side, 0});
    figure.add(leg, {0.15F * side, 0.24F, 0}, {0.085F, 0.2F, 0.085F}, {}, cream, 12,
               [](float y) { return (0.42F - y) / 0.15F; });
    figure.add(leg, {0.16F * side, 0.08F, 0.05F}, {0.115F, 0.085F, 0.17F}, rgb(0x7a4a2c));
    figure.add(arm, {0.37F * side, 0.54F, 0}, {0.065F, 0.19F, 0.065F}, cream, {0, 0, 38 * side});
  }
  return figure;
}

ModelClip walk(io::OwnedModel& owned) {
  std::vector<float> times;
  std::vector<float> bounce;
  std::array<std::vector<float>, joint_count> turns;
  for (int key = 0; key <= stride_keys; ++key) {
    const Point phase = reproducible::direction(2 * pi * key / stride_keys);
    const auto swing = static_cast<float>(phase.y);
    const auto lift = static_cast<float>(phase.x);
    const std::array<Vec3, joint_count> degrees = {{{4, 8 * swing, 4 * lift},
                                                    {-14, -5 * swing, -7 * swing},
                                                    {42 * swing, 0, 0},
                                                    {-42 * swing, 0, 0},
                                                    {-55 * swing, 0, 0},
                                                    {55 * swing, 0, 0}}};
    times.push_back(stride_seconds * static_cast<float>(key) / stride_keys);
    bounce.insert(bounce.end(), {0, joint_places[hips].y + 0.06F * lift * lift, 0});
    for (int joint = 0; joint < joint_count; ++joint) {
      const Vec4 q = scene::quaternion(degrees[joint]);
      turns[joint].insert(turns[joint].end(), {q.x, q.y, q.z, q.w});
    }
  }
  const std::span<const float> keys = owned.keep(std::move(times));
  std::vector<ModelChannel> channels = {
      {hips, Animated::translation, Interpolation::linear, keys, owned.keep(std::move(bounce))}};
  for (int joint = 0; joint < joint_count; ++joint) {
    channels.push_back(
        {joint, Animated::rotation, Interpolation::linear, keys, owned.keep(std::move(turns[joint]))});
  }
  return {"walk", owned.keep(std::move(channels))};
}

}  // namespace

io::OwnedModel toadstool() {
  Figure figure = sculpt();
  io::OwnedModel owned = scene::model_of(figure.geometry);
  ModelPrimitive skin = owned.model.nodes[0].primitives[0];
  skin.uvs = {};
  skin.joints = owned.keep(std::move(figure.joints));
  skin.joint_weights = owned.keep(std::move(figure.weights));

  std::vector<ModelNode> nodes;
  std::vector<int> joints;
  std::vector<Mat4> inverse_binds;
  for (int joint = 0; joint < joint_count; ++joint) {
    const Vec3 place = joint_places[joint];
    nodes.push_back({.parent = joint == hips ? -1 : hips,
                     .translation = joint == hips ? place : place - joint_places[hips]});
    joints.push_back(joint);
    inverse_binds.push_back(scene::placement(-place));
  }
  nodes.push_back({.primitives = owned.keep(std::vector{skin}), .skin = 0});
  owned.model.nodes = owned.keep(std::move(nodes));
  owned.model.skins =
      owned.keep(std::vector{ModelSkin{owned.keep(std::move(joints)), owned.keep(std::move(inverse_binds))}});
  owned.model.clips = owned.keep(std::vector{walk(owned)});
  return owned;
}

}  // namespace hariko::demo
