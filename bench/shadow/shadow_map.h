// The peer of planar shadows: a 2048x2048 shadow map with 3x3 filtering.
#pragma once

#include "gl/mesh.h"
#include "gl/program.h"
#include "scene/scene.h"

namespace hariko::bench {

/// Set up to be as cheap as it can be: 16-bit depth, a frustum fitted to the casters, back faces only
/// from a buffer of positions only, and a lookup on the table alone.
class ShadowMap {
 public:
  /// Two ways to cover 3x3 texels with the hardware's comparison.
  enum class Filter { four_bilinear_taps, nine_nearest_taps };

  /// For the scene's first object, under its first light, which is a point.
  ShadowMap(const scene::Scene& scene, Filter filter);

  /// Draws the casters' depth, and leaves the map on texture unit 0, where `lookup` reads it.
  void draw();

  /// Add this to the table's material.
  const material::Effect& lookup() const { return lookup_; }

 private:
  Mat4 to_light_;
  gl::Mesh casters_;
  gl::Program program_;
  gl::Handle texture_;
  gl::Handle framebuffer_;
  material::Effect lookup_;
};

}  // namespace hariko::bench
