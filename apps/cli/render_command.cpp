#include <fmt/core.h>

#include <cmath>
#include <optional>

#include "cli/commands.h"
#include "cli/picture_output.h"
#include "gl/renderer.h"
#include "io/output_files.h"
#include "io/path.h"
#include "scene/fields.h"
#include "scene/scene_document.h"

namespace hariko::cli {
namespace {

constexpr int max_frames = 10'000;

/// "walk.png" and 7 give "walk_0007.png".
std::string numbered(const std::string& name, int frame) {
  const std::string extension = io::path_of(name).extension().string();
  return fmt::format("{}_{:04}{}", name.substr(0, name.size() - extension.size()), frame, extension);
}

class RenderCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.describe("Draw a scene file, with its materials and planar shadows.",
                       "hariko render scene.json -o scene.png");
    arguments.add("scene", scene_path_, "The scene").value_name("SCENE.json").required();
    arguments.add("-o,--output", paths_, "The picture; may repeat").value_name("OUT.png").required();
    declare_view(arguments, view_);
    arguments.add("--time", time_, "Seconds to add to the scene's time");
    frames_given_ = arguments.add("--frames", frames_, "Write a sequence of this many: OUT_0000.png and on");
    arguments.add("--fps", fps_, "Frames a second in a sequence");
  }

  void run() override {
    check_usage();
    scene::SceneDocument document(io::Json::read(scene_path_));
    print_warnings(scene_path_, document.warnings);
    const double start = document.scene.time + time_;
    io::OutputFiles files;
    for (int frame = 0; frame < frames_; ++frame) {
      document.set_time(static_cast<float>(start + frame / fps_));
      const io::Bytes png = png_of(paths_.front(), [&] { return draw(document.scene); });
      for (const std::string& path : paths_) {
        files.add(frames_given_.given() ? numbered(path, frame) : path, png);
      }
    }
    files.commit();
  }

 private:
  void check_usage() const {
    for (const std::string& path : paths_) {
      require_extension(path, ".png");
    }
    if (frames_ < 1 || frames_ > max_frames) {
      throw UsageError(fmt::format("--frames must be from 1 to {}", max_frames));
    }
    if (fps_ <= 0) {
      throw UsageError("--fps must be above 0");
    }
    if (std::abs(time_) + (frames_ - 1) / fps_ > scene::max_magnitude) {
      throw UsageError(fmt::format("the time must stay within {:g} seconds", scene::max_magnitude));
    }
  }

  io::Image draw(const scene::Scene& scene) {
    if (!renderer_) {
      gl::require_context();
      renderer_.emplace();
    }
    if (view_ == gl::View::overdraw) {
      report_shaded_pixels(renderer_->count_shaded_pixels(scene));
    }
    return renderer_->picture(scene, view_);
  }

  std::string scene_path_;
  std::vector<std::string> paths_;
  gl::View view_ = gl::View::shaded;
  double time_ = 0;
  int frames_ = 1;
  Argument frames_given_{nullptr};
  double fps_ = 30;
  std::optional<gl::Renderer> renderer_;
};

}  // namespace

std::unique_ptr<Command> render_command() {
  return std::make_unique<RenderCommand>();
}

}  // namespace hariko::cli
