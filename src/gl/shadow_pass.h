// The two ways to draw a scene's planar shadows.
#pragma once

#include <vector>

#include "gl/painter.h"
#include "gl/target.h"

namespace hariko::gl {

/// Each call takes the camera's pass, with its `to_receiver` set for the scene's receiver.
class ShadowPass {
 public:
  explicit ShadowPass(Painter& painter) : painter_(painter) {}

  /// Draws one mask a light, and returns the pass in which the table reads them. Leaves another
  /// target bound.
  Pass draw_masks(const scene::Scene& scene, const Pass& camera);

  /// The direct form starts here: what is drawn next marks the stencil, and should be the table.
  static void mark_table();
  /// Darkens the marked pixels, whose alpha gathers each shadow meanwhile. Reset the pipeline afterwards.
  void draw_direct(const scene::Scene& scene, const Pass& camera);

  std::size_t mask_bytes() const;

 private:
  /// The part of the receiver that the masks cover, and their size and filter.
  struct MaskLayout {
    Receiver area;
    int width = 1;
    int height = 1;
    float reach = 1;
    float widest_texels = 0;
  };

  MaskLayout lay_out_masks(const scene::Scene& scene, const Pass& camera);
  /// The object's box in U, V and height.
  scene::Bounds span_over_receiver(const scene::Object& object, const Pass& pass);
  bool is_table_with_sides(const scene::Object& object, const Pass& pass);
  void draw_casters(const scene::Scene& scene, const Pass& pass, Blend darkest);
  void unmark_sides(const scene::Scene& scene, const Pass& camera);
  void fill(Vec4 color);

  Painter& painter_;
  std::vector<Target> masks_;
  Format mask_format_ = Format::r8;
  std::optional<Program> fill_;
  Mesh no_vertices_;
};

}  // namespace hariko::gl
