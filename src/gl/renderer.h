// The reference renderer of scenes.
#pragma once

#include <cstdint>

#include "gl/shadow_pass.h"
#include "gl/view.h"

namespace hariko::gl {

/// Belongs to the context that was current when it was made, and keeps what it uploads and compiles
/// from frame to frame. Its calls throw gl::Error, or io::FileError for a light or receiver that
/// hariko/shadow.h refuses.
class Renderer {
 public:
  /// A picture of the scene's size.
  io::Image picture(const scene::Scene& scene, View view = View::shaded);

  /// Clears `target`, which needs depth, and draws into it.
  void draw(const scene::Scene& scene, const Target& target);
  /// Adds the wireframe to what `draw` has just drawn.
  void draw_edges(const scene::Scene& scene, const Target& target);
  /// At the scene's size, shadows apart.
  Overdraw overdraw_of(const scene::Scene& scene);

  /// The fragments that pass the depth test when the objects are drawn, shadows apart.
  std::uint64_t count_shaded_pixels(const scene::Scene& scene);

  /// The memory of the masks that the last frame drew.
  std::size_t shadow_mask_bytes() const { return shadows_.mask_bytes(); }

 private:
  Pass camera_pass(const scene::Scene& scene, int width, int height);
  std::vector<const scene::Object*> drawing_order(const scene::Scene& scene);
  void draw_object(const scene::Scene& scene, const Pass& pass, const scene::Object& object, Blend blend);

  Painter painter_;
  ShadowPass shadows_{painter_};
};

/// One picture, with a context made if there is none.
io::Image draw_scene(const scene::Scene& scene, View view = View::shaded);

}  // namespace hariko::gl
