// 2D meshes and their pictures, uploaded when they are first drawn after a change.
#pragma once

#include <memory>
#include <optional>

#include "gl/mesh.h"
#include "gl/texture.h"
#include "io/flat_mesh.h"

namespace hariko::studio {

struct Picture {
  io::Image image;
  gl::TextureOptions options;
  std::optional<gl::Texture> uploaded;
};

inline std::shared_ptr<Picture> picture_of(io::Image image, const gl::TextureOptions& options = {}) {
  return std::make_shared<Picture>(Picture{std::move(image), options});
}

class Layer {
 public:
  const io::FlatMesh& mesh() const { return mesh_; }

  /// Positions are in the world: the mesh's origin and texture are not used.
  io::FlatMesh& edit() {
    is_stale_ = true;
    return mesh_;
  }

  io::FlatMesh& clear() {
    mesh_.vertices.clear();
    mesh_.indices.clear();
    return edit();
  }

  /// With the whole picture on it.
  void add_quad(const Box& box, Color color = {}) {
    const auto first = static_cast<std::uint32_t>(edit().vertices.size());
    for (const Vec2 uv : {Vec2{0, 0}, Vec2{1, 0}, Vec2{1, 1}, Vec2{0, 1}}) {
      const Point at = box.min + Point{box.size().x * uv.x, box.size().y * uv.y};
      mesh_.vertices.push_back({{static_cast<float>(at.x), static_cast<float>(at.y)}, color, uv});
    }
    for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3}) {
      mesh_.indices.push_back(first + corner);
    }
  }

  /// None is white.
  std::shared_ptr<Picture> picture;
  /// Scenery is left out of the counts, the wireframe and the overdraw view.
  bool is_scenery = false;

 private:
  friend class Viewport;

  io::FlatMesh mesh_;
  std::optional<gl::Mesh> uploaded_;
  bool is_stale_ = true;
};

}  // namespace hariko::studio
