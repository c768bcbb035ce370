#include "cli/commands.h"
#include "cli/mesh_output.h"
#include "core/runtime.h"
#include "io/error.h"
#include "io/frame_file.h"
#include "io/image_file.h"

namespace hariko::cli {
namespace {

class FrameCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.describe("Mesh a UI frame from pairs of points.",
                       "hariko frame frame.json --size 597x676 -o frame.glb -o frame.png");
    arguments.add("FRAME.json", path_, "Pairs of outer and inner points, or a ready-made shape").required();
    arguments.add("--size", size_, "The size that the frame's fractions are of").required();
    arguments.add("--fringe", options_.fringe, "The width of the anti-aliasing ramp; 0 for none");
    arguments.add("--texture", texture_path_, "An image to run along the band").value_name("IMAGE");
    arguments.add("--texture-rate", options_.texture_rate,
                  "Repeats per unit; by default once along the band");
    arguments.add("--texel", texel_, "The UV of every vertex, such as a white texel of an atlas")
        .value_name("U,V");
    arguments.add("--wobble", options_.wobble.amplitude, "How far waves move the points");
    arguments.add("--wavelength", options_.wobble.wavelength, "The distance between those waves");
    arguments.add("--time", options_.wobble.time, "The time of the waves, in cycles");
    arguments.add("--seed", seed_, "Chooses the waves");
    arguments.add("--morph-to", target_path_, "A frame with as many pairs to move towards")
        .value_name("FRAME.json");
    morph_given_ = arguments.add("--morph", morph_, "How far to move towards it, from 0 to 1");
    arguments.add("--reveal", options_.reveal_to, "The fraction of the band's length to draw");
    output_.declare(arguments);
  }

  void run() override {
    output_.check();
    if (morph_given_.given() && target_path_.empty()) {
      throw UsageError("--morph needs --morph-to");
    }
    io::FrameDocument document = io::parse_frame(io::Json::read(path_));
    io::FrameDocument target;
    if (!target_path_.empty()) {
      target = io::parse_frame(io::Json::read(target_path_));
      options_.morph_target = &target.frame;
      options_.morph = morph_;
    }
    const io::Image texture = texture_path_.empty() ? io::Image{} : io::read_image(texture_path_);
    options_.size = narrowed(size_);
    options_.texel = narrowed(texel_);
    options_.color = document.color;
    options_.fill = document.fill;
    options_.textured = !texture_path_.empty();
    options_.wobble.seed = static_cast<std::uint32_t>(seed_);

    Mesh mesh;
    io::require(document.frame.draw(options_, mesh), path_);
    io::FlatMesh flat = {.texture = texture.view(), .repeat_u = true};
    flat.append(mesh);
    if (flat.indices.empty()) {
      io::fail(path_, "{}",
               options_.reveal_to > 0 ? "the frame has no area at this size"
                                      : "--reveal must be above 0 to draw any of the frame");
    }
    output_.write(flat);
  }

 private:
  std::string path_;
  std::string texture_path_;
  std::string target_path_;
  Point size_;
  Point texel_ = {0.5, 0.5};
  float morph_ = 0.5F;
  Argument morph_given_{nullptr};
  int seed_ = 0;
  FrameOptions options_;
  MeshOutput output_;
};

}  // namespace

std::unique_ptr<Command> frame_command() {
  return std::make_unique<FrameCommand>();
}

}  // namespace hariko::cli
