// One entry of a scene document's "objects". docs/scenes.md describes the fields.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "scene/crowd.h"
#include "scene/material_document.h"
#include "scene/model_objects.h"

namespace hariko::scene {

/// What one entry puts in the scene.
struct Figure {
  std::vector<Object> parts;
  /// Set for a model that plays a clip: its parts at a time in seconds. Only their geometry differs.
  std::function<const std::vector<Object>&(float time)> animation;
};

/// An entry's "scale", "rotation" and "position".
Mat4 read_placement(const io::Json& entry);

/// Reads each file once, however many entries name it. Throws FileError.
class ObjectReader {
 public:
  /// Stands in for the file at `path`, which is then never opened.
  void provide(const std::string& path, io::OwnedModel model);
  void provide(const std::string& path, io::Image image);

  /// `clip` is as in impostor.json.
  void provide(const std::string& path, ImpostorSheet sheet, std::string clip = {});

  Figure read(const io::Json& entry);

  /// Whether the entry says what it is, with "shape", "model" or the like.
  static bool names_a_source(const io::Json& entry);
  /// Reads an entry that does not, as if it had named `stand_in`.
  Figure read(const io::Json& entry, Object stand_in);

  /// What the models had that the scene does not show.
  std::vector<std::string> warnings;

 private:
  struct Impostor {
    std::shared_ptr<const ImpostorSheet> sheet;
    std::string clip;
  };

  Figure read_flat(const io::Json& entry);
  Figure read_model(const io::Json& entry);
  Figure read_impostor(const io::Json& entry);
  std::shared_ptr<ModelObjects> model_at(const std::string& path);
  void dress(const io::Json& entry, Figure& figure);
  std::shared_ptr<const io::Image> image(const io::Json& path);

  std::map<std::string, std::shared_ptr<ModelObjects>> models_;
  std::map<std::string, std::shared_ptr<const io::Image>> images_;
  std::map<std::string, Impostor> impostors_;
};

}  // namespace hariko::scene
