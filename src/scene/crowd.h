// Many instances of one impostor, as one scene object.
#pragma once

#include <array>
#include <functional>
#include <memory>
#include <vector>

#include "hariko/impostor.h"
#include "scene/scene.h"

namespace hariko::scene {

inline constexpr std::size_t max_crowd_instances = 1'000'000;

/// All the frames of an impostor, side by side in one image for each map and mip level.
struct ImpostorSheet {
  /// Throws std::length_error if they do not fit in `max_image_side`.
  ImpostorSheet(const ImpostorPlan& baked, const std::function<ImpostorPage(int frame)>& page_of);

  ImpostorPlan plan;
  int columns = 1;
  int rows = 1;
  std::array<std::vector<io::Image>, impostor_map_count> maps;
};

struct ImpostorInstance {
  Vec3 position;
  /// How far into the clip it is at time 0, from 0 to 1.
  float phase = 0;
  /// A unit quaternion.
  Vec4 rotation = {0, 0, 0, 1};
  Vec3 scale = {1, 1, 1};

  Mat4 transform() const;
};

/// Turns about x, then y, then z, as `placement` does.
Vec4 quaternion(Vec3 degrees);

struct Crowd {
  std::shared_ptr<const ImpostorSheet> sheet;
  std::vector<ImpostorInstance> instances;
  bool nearest_view = false;
  /// Dithers partial coverage, which supersampling then averages. Otherwise alpha is tested at one half.
  bool soft_edges = false;

  /// The model's parts at a time in its clip. With it, near instances are meshes: see `add_near_meshes`.
  std::function<std::vector<Object>(float clip_seconds)> mesh_at;
  /// In the model's units. At 0 it is where one texel covers one pixel.
  float switch_distance = 0;
};

/// The object's geometry is the corners of the box round the instances, with no triangles.
Object crowd_object(Crowd crowd);

/// Where the cross-fade starts, and its length. An orthographic camera sees only impostors.
Vec2 switch_range(const Crowd& crowd, const Scene& scene);

/// Appends a mesh for each instance that is not yet wholly an impostor, at the scene's camera and
/// time. Remove them and call it again when either changes. Throws std::length_error past `max_triangles`.
void add_near_meshes(Scene& scene, std::size_t max_triangles);

}  // namespace hariko::scene
