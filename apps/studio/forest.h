// Many copies of a baked model on a meadow, and a camera that flies over them.
#pragma once

#include <map>

#include "scene/crowd.h"
#include "scene/model_objects.h"
#include "studio/canvas.h"

namespace hariko::studio {

class Forest {
 public:
  /// `model` must outlive it. `clip` is the one that was baked.
  Forest(std::shared_ptr<const scene::ImpostorSheet> sheet, scene::ModelObjects& model, int clip);

  void show_panel();
  /// `time` is the clip's, in seconds.
  void update(const Canvas& canvas, float time);
  void fit();
  bool is_flying() const { return is_flying_; }

  scene::Scene scene;

 private:
  float side() const;
  const std::vector<scene::Object>& mesh_at(float seconds);
  void plant();
  void pose_meshes();

  std::shared_ptr<const scene::ImpostorSheet> sheet_;
  scene::ModelObjects& model_;
  int clip_;
  std::map<float, std::vector<scene::Object>> poses_;
  std::shared_ptr<const io::Image> meadow_;
  std::vector<scene::ImpostorInstance> instances_;
  std::size_t mesh_triangles_ = 0;

  int count_ = 1000;
  bool uses_impostors_ = true;
  bool has_near_meshes_ = false;
  bool has_shadows_ = true;
  bool is_flying_ = true;
};

}  // namespace hariko::studio
