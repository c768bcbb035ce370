// Models as scene objects: one object for each material.
#pragma once

#include <string>
#include <vector>

#include "io/model_file.h"
#include "scene/scene.h"

namespace hariko::scene {

/// Takes a model's base colour, vertex colours, alpha mode and sidedness. Its other maps are left out.
class ModelObjects {
 public:
  /// `name` is what errors call the model.
  ModelObjects(io::OwnedModel model, std::string name);

  const io::OwnedModel& source() const { return model_; }

  /// The same parts, in the same order, at every pose. Asking again for the last pose shares its
  /// geometry. Throws FileError.
  const std::vector<Object>& at(Pose pose = {});

 private:
  material::Material material_of(const PosedPart& part);

  io::OwnedModel model_;
  std::string name_;
  std::vector<std::shared_ptr<const io::Image>> images_;
  PosedModel posed_;
  Pose pose_;
  std::vector<Object> objects_;
};

/// A model of one node and one material, with `texture` as its base colour unless that is empty.
io::OwnedModel model_of(const Geometry& geometry, io::Image texture = {}, ModelMaterial material = {});

}  // namespace hariko::scene
