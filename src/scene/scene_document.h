// Scene files. docs/scenes.md describes the format.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "scene/object_document.h"

namespace hariko::scene {

inline constexpr std::size_t max_scene_objects = 100'000;
/// Counted for each object, shared or not.
inline constexpr std::size_t max_scene_triangles = 10'000'000;
/// Each different list of effects is a shader to compile.
inline constexpr std::size_t max_scene_shaders = 256;

class SceneDocument {
 public:
  /// Reads the files that the document names. Throws FileError.
  explicit SceneDocument(const io::Json& document, ObjectReader reader = {});

  /// Moves materials and clips to a time in seconds. The camera and the table stay.
  void set_time(float time);
  /// How many of the scene's objects are the document's own. `set_time` replaces any after them.
  std::size_t lasting_objects() const { return lasting_objects_; }

  Scene scene;
  std::vector<std::string> warnings;

 private:
  struct Animation {
    std::size_t first_object = 0;
    decltype(Figure::animation) parts_at;
  };

  void add(const io::Json& entry, Figure figure);
  void read_table(const io::Json& entry, ObjectReader& reader);

  std::vector<Animation> animations_;
  std::set<std::vector<const material::Effect*>> effect_lists_;
  std::size_t triangles_ = 0;
  /// 0 until the camera is known. The meshes of near impostors follow them.
  std::size_t lasting_objects_ = 0;
};

}  // namespace hariko::scene
