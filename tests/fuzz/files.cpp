// The readers of files.
#include <unistd.h>

#include <cmath>
#include <filesystem>
#include <fstream>

#include "fuzz/choices.h"
#include "fuzz/targets.h"
#include "hariko/impostor.h"
#include "io/error.h"
#include "io/frame_file.h"
#include "io/impostor_files.h"
#include "io/model_file.h"
#include "io/point_file.h"
#include "io/shape_file.h"
#include "scene/scene_document.h"

namespace hariko::fuzz {
namespace {

/// The only way in which a reader may fail.
template <class Read>
void attempt(Read read) {
  try {
    read();
  } catch (const io::FileError& error) {
    insist(std::string_view(error.what()).find(": ") != std::string_view::npos, "an error names its file");
  }
}

/// A file in a folder of its own, for the readers that take a path.
class Scratch {
 public:
  Scratch(const std::string& name, std::string_view bytes) : path_(folder_ / name) {
    std::filesystem::create_directory(folder_);
    std::ofstream(path_, std::ios::binary) << bytes;
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() { std::filesystem::remove_all(folder_); }

  const std::string& path() const { return path_; }

 private:
  std::filesystem::path folder_ =
      std::filesystem::temp_directory_path() / fmt::format("hariko-fuzz-{}", getpid());
  std::string path_;
};

}  // namespace

void read_points(std::string_view bytes) {
  attempt([&] {
    for (const io::PointRow& row : io::parse_points(bytes, "points").rows) {
      insist(std::isfinite(row.position.x + row.position.y + row.pressure), "points are finite");
    }
  });
}

void read_documents(std::string_view bytes) {
  attempt([&] {
    const io::Json document = io::Json::parse(bytes, "nowhere/document.json");
    attempt([&] {
      Mesh mesh;
      io::FrameDocument frame = io::parse_frame(document);
      static_cast<void>(frame.frame.draw({.size = {300, 200}, .fill = frame.fill}, mesh));
    });
    attempt([&] {
      Destructible slab = Destructible::from_shape(rectangle({0, 0}, {64, 64})).value();
      io::apply_cuts(document, slab);
    });
    attempt([&] { scene::SceneDocument(document).set_time(1); });
    const Scratch file("impostor.json", bytes);
    attempt([&] {
      static_cast<void>(Polygon().assign(io::read_shape_file(file.path()).shape(FillRule::even_odd)));
    });
    io::read_impostor_description(file.path());
  });
}

void read_gltf(std::string_view bytes) {
  attempt([&] {
    const io::OwnedModel owned = io::read_model(Scratch("model.gltf", bytes).path());
    const int clip = owned.model.clips.empty() ? -1 : 0;
    if (auto baker = ImpostorBaker::create(
            owned.model, {.views = 2, .size = 16, .clip = clip, .frames = 2 * (clip + 1)})) {
      static_cast<void>(baker->bake(clip + 1));
    }
  });
}

}  // namespace hariko::fuzz
