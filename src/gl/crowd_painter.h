// Draws all the instances of an impostor in one call, and keeps their textures and cards.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "gl/mesh.h"
#include "gl/program.h"
#include "scene/crowd.h"

namespace hariko::gl {

struct Pass;

class CrowdPainter {
 public:
  /// The lines that shaders/entry/impostor.glsl needs before it.
  static std::string switches(const scene::Crowd& crowd);

  /// `program` is in use, with the uniforms of shaders/entry/pass.glsl set.
  void draw(const scene::Scene& scene, const scene::Object& object, Program& program, const Pass& pass);

  /// Frees the copies of what nothing else holds any more.
  void release_unused();

 private:
  struct Textures {
    Texture albedo;
    Texture normal_depth;
    Texture emission;
  };

  const Textures& textures_of(const std::shared_ptr<const scene::ImpostorSheet>& sheet);
  const Mesh& cards_of(const std::shared_ptr<const scene::Crowd>& crowd);

  std::map<std::shared_ptr<const scene::ImpostorSheet>, Textures> textures_;
  std::map<std::shared_ptr<const scene::Crowd>, Mesh> cards_;
};

}  // namespace hariko::gl
