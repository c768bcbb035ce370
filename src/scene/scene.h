// A scene in memory, ready for gl::Renderer. Space is right-handed, with y up.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "hariko/shadow.h"
#include "material/material.h"
#include "scene/geometry.h"

namespace hariko::scene {

inline constexpr std::size_t max_lights = 4;

struct Crowd;

struct Object {
  /// Never changed once it has been drawn: a renderer keeps its copy until this is released.
  std::shared_ptr<const Geometry> geometry;
  material::Material material;
  Mat4 transform;
  bool casts_shadow = true;
  /// Its surface on the receiver's plane takes the shadows. It casts none.
  bool is_table = false;
  /// Impostors, drawn in place of the geometry: see scene/crowd.h. Never changed once drawn.
  std::shared_ptr<const Crowd> crowd;
  /// The share of its pixels that it leaves to its impostor, from 0 to 1.
  float faded = 0;

  bool is_caster() const { return casts_shadow && !is_table && !material.has(material::depth_only); }
};

struct Light {
  /// As in hariko/shadow.h.
  Vec4 position = {-0.5F, 1, 0.6F, 0};
  /// Linear. At 1, a white surface that faces the light is white.
  Vec3 color = {0.8F, 0.8F, 0.8F};
  /// A point light has half its strength at this distance. At 0 it does not weaken.
  float range = 0;
  bool casts_shadow = true;
};

struct Camera {
  Vec3 position = {0, 2, 5};
  Vec3 target;
  Vec3 up = {0, 1, 0};
  /// The vertical field of view, in degrees.
  float fov = 30;
  /// Above 0, the view is orthographic and this many units tall.
  float orthographic_height = 0;
};

enum class ShadowMode {
  automatic,  ///< Direct where that will do, as it is sharper and cheaper.
  mask,       ///< Casters are drawn into a texture that the table reads.
  direct,     ///< Casters are drawn straight onto an opaque table, with hard edges.
  off,
};

struct Shadows {
  ShadowMode mode = ShadowMode::automatic;
  /// Alpha is the strength.
  Color color = {0, 0, 0, 166};
  /// Darkness is 1 - height * fade.
  float fade = 0;
  /// The edge's radius for each unit of the caster's height.
  float softness = 0;
  /// The mask's longer side, in texels.
  int size = 1024;
};

struct Scene {
  int width = 960;
  int height = 720;
  /// 1, or 4 for multisampling.
  int samples = 4;
  /// Draws this many times larger and averages, which smooths cut-outs and fine patterns too.
  int supersample = 1;
  Color background = {0, 0, 0, 0};
  /// Linear light from above and from below.
  Vec3 sky = {0.24F, 0.26F, 0.32F};
  Vec3 ground = {0.14F, 0.13F, 0.13F};
  /// In seconds.
  float time = 0;

  Camera camera;
  std::vector<Light> lights = {Light{}};
  Shadows shadows;
  /// Without one nothing casts a shadow, and height is y.
  std::optional<Receiver> receiver;
  std::vector<Object> objects;

  /// Adds an object as the table, and makes the top of its box the receiver.
  void add_table(Object table);
  /// The form that is drawn: never automatic, and off without a receiver.
  ShadowMode shadow_mode() const;
  bool has_blended_table() const;
  /// How far the table's material may move its vertices.
  float table_displacement() const;
};

/// The top face of a box after a transform, lit from the side that was +y.
Receiver top_of(const Bounds& box, const Mat4& transform);

/// Moves the camera, without turning it, to show everything but the table, and the shadows.
void frame_objects(Scene& scene);

/// The world-to-clip matrix, with its depth range fitted round `contents`.
Mat4 clip_transform(const Camera& camera, float aspect, const Bounds& contents);

/// The corners, in the world, of what a world-to-clip matrix shows.
std::array<Vec3, 8> frustum_corners(const Mat4& to_clip);

/// The camera's position (w = 1) or, if it is orthographic, the direction towards it (w = 0).
Vec4 eye_of(const Camera& camera);

}  // namespace hariko::scene
