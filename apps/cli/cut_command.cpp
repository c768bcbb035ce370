#include "cli/commands.h"
#include "cli/region_output.h"
#include "io/error.h"
#include "io/image_file.h"

namespace hariko::cli {
namespace {

class CutCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.describe("Cut a sprite or a shape, giving a textured mesh and its islands.",
                       "hariko cut star.png --cuts cuts.json -o star.glb -o star.json -o picture.png");
    arguments.add("INPUT", input_, "An image, whose alpha is the shape, or a SHAPE.json").required();
    arguments.add("--cuts", cuts_, "The cuts, applied in order").value_name("CUTS.json");
    arguments.add("--threshold", threshold_, "The least alpha, from 1 to 255, of a solid pixel");
    arguments.add("--tolerance", tolerance_,
                  "How far, in pixels, an image's outline may stray to save corners");
    arguments.add("--texture", texture_, "An image to spread over a shape's box").value_name("IMAGE");
    arguments.add("--fringe", options_.fringe,
                  "The width of an anti-aliasing rim outside the edge (default 0)");
    arguments.add("--dust", options_.dust_area, "Drop the islands that end up with less area than this");
    region_.declare(arguments);
  }

  void run() override {
    region_.check();
    if (threshold_ < 1 || threshold_ > 255) {
      throw UsageError("--threshold: expected a number from 1 to 255");
    }
    if (tolerance_ < 0 || options_.fringe < 0 || options_.dust_area < 0) {
      throw UsageError("--tolerance, --fringe and --dust cannot be negative");
    }
    io::Image image;
    Destructible shape = read_input(image);
    if (!texture_.empty()) {
      image = io::read_image(texture_);
    }
    if (!cuts_.empty()) {
      io::apply_cuts(io::Json::read(cuts_), shape);
    }
    io::require(shape.drop_dust().status, input_);
    io::FlatMesh mesh = {.origin = shape.origin(), .texture = image.view()};
    mesh.append(shape.pages());
    region_.write(mesh, io::require(shape.outlines(), input_), input_);
  }

 private:
  Destructible read_input(io::Image& image) const {
    if (io::extension_of(input_) == ".json") {
      return io::require(
          Destructible::from_shape(io::read_shape_file(input_).shape(region_.fill()), options_), input_);
    }
    image = io::read_image(input_);
    const AlphaOutline outline = {static_cast<std::uint8_t>(threshold_), tolerance_};
    Destructible sprite =
        io::require(Destructible::from_image(image.view(), {.outline = outline}, options_), input_);
    if (sprite.area() == 0) {
      io::fail(input_, "no pixel has an alpha of {} or more (see --threshold)", threshold_);
    }
    return sprite;
  }

  std::string input_;
  std::string cuts_;
  std::string texture_;
  int threshold_ = AlphaOutline{}.threshold;
  double tolerance_ = AlphaOutline{}.tolerance;
  DestructibleOptions options_ = {.track_islands = false};
  RegionOptions region_;
};

}  // namespace

std::unique_ptr<Command> cut_command() {
  return std::make_unique<CutCommand>();
}

}  // namespace hariko::cli
