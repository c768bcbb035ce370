// Draws one scene object in one pass, and keeps the meshes, textures and programs that it needs.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <tuple>

#include "gl/crowd_painter.h"
#include "gl/mesh.h"
#include "gl/program.h"
#include "scene/scene.h"

namespace hariko::gl {

/// A geometry in the context.
struct Shape {
  std::shared_ptr<const scene::Geometry> source;
  Mesh mesh;
  scene::Bounds bounds;
  bool is_closed = false;
};

/// What all the draws of one pass share. The names are those of shaders/entry/pass.glsl.
struct Pass {
  /// Lines of #define.
  std::string switches;
  Mat4 to_clip;
  Vec4 eye;
  Vec2 viewport;
  Mat4 to_receiver;
  float receiver_tolerance = 0;
  Vec4 caster;
  Vec3 shadow_filter;
  std::vector<const Texture*> masks;
  bool edges_only = false;
};

enum class Faces { front, back, both };

class Painter {
 public:
  /// Draws `object` with `material` in place of its own. Sets the culling, and no other state.
  void draw(const scene::Scene& scene, const Pass& pass, const scene::Object& object,
            const material::Material& material, Faces faces);

  const Shape& shape_of(const scene::Object& object);

  /// Frees the copies of geometry and images that nothing else holds any more.
  void release_unused();

 private:
  using ProgramKey = std::pair<std::string, std::vector<const material::Effect*>>;
  using TextureKey = std::tuple<const io::Image*, bool, TextureWrap, TextureWrap>;
  struct Upload {
    std::weak_ptr<const io::Image> source;
    Texture texture;
  };

  Program& program_of(const scene::Object& object, const material::Material& material, const Pass& pass);
  const Texture& texture_of(const material::Picture& picture, bool is_color);
  void set_layer(Program& program, const material::Layer& layer);

  std::map<const scene::Geometry*, Shape> shapes_;
  std::map<TextureKey, Upload> textures_;
  std::map<ProgramKey, Program> programs_;
  CrowdPainter crowds_;
  Texture white_{ImageView{}};
};

}  // namespace hariko::gl
