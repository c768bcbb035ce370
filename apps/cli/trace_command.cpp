#include <fmt/format.h>

#include "cli/commands.h"
#include "cli/mesh_output.h"
#include "hariko/sprite.h"
#include "io/error.h"
#include "io/image_file.h"

namespace hariko::cli {
namespace {

constexpr double most_cells = 65536;

class TraceCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.describe("Make a tight mesh that covers every visible pixel of a sprite.",
                       "hariko trace bush.png --max-vertices 64 -o bush.glb -o wires.png --view wireframe");
    arguments.add("IMAGE", path_, "A sprite or a sprite sheet, with alpha").required();
    arguments.add("--max-vertices", options_.max_vertices, "The most vertices for each sprite");
    arguments.add("--padding", options_.padding, "Pixels to keep around the visible ones");
    arguments.add("--grid", grid_, "Trace each cell of a sheet by itself").value_name("COLUMNSxROWS");
    arguments.flag("--opaque-core", split_, "Start each sprite with triangles that need no blending");
    output_.declare(arguments);
  }

  void run() override {
    output_.check();
    if (std::min(grid_.x, grid_.y) < 1 || grid_ != Point{std::floor(grid_.x), std::floor(grid_.y)} ||
        grid_.x * grid_.y > most_cells) {
      throw UsageError("--grid: expected whole numbers of columns and rows, and at most 65536 cells");
    }
    const io::Image image = io::read_image(path_);
    const auto columns = static_cast<int>(grid_.x);
    const auto rows = static_cast<int>(grid_.y);
    io::FlatMesh flat = {.texture = image.view()};
    std::vector<std::string> cells;
    for (int index = 0; index < columns * rows; ++index) {
      options_.cell = io::require(sheet_cell(image.view(), columns, rows, index), path_);
      cells.push_back(add_cell(image.view(), flat));
    }
    if (visible_pixels_ == 0) {
      io::fail(path_, "every pixel is transparent");
    }
    output_.write(flat, fmt::format(R"("cells": [{}])", fmt::join(cells, ", ")));
    const double quad_pixels = static_cast<double>(image.pixels.size());
    fmt::print(stderr,
               "{}: {} vertices shade {:.0f} of {:.0f} pixels ({} visible), which saves {:.0f} ({:.1f}%)\n",
               path_, flat.vertices.size(), shaded_pixels_, quad_pixels, visible_pixels_,
               quad_pixels - shaded_pixels_, 100 * (1 - shaded_pixels_ / quad_pixels));
  }

 private:
  /// Returns the cell's JSON.
  std::string add_cell(const ImageView& image, io::FlatMesh& flat) {
    Mesh core;
    Mesh rim;
    const TraceReport report = io::require(
        split_ ? trace_sprite_in_two(image, options_, core, rim) : trace_sprite(image, options_, rim), path_);
    const std::size_t first_triangle = flat.triangle_count();
    flat.append(core);
    flat.append(rim);
    visible_pixels_ += report.visible_pixels;
    shaded_pixels_ += report.shaded_pixels;
    const PixelRect& cell = options_.cell;
    return fmt::format(
        R"({{"rect": [{}, {}, {}, {}], "first_triangle": {}, "triangles": {}, "opaque_triangles": {}, )"
        R"("visible_pixels": {}, "shaded_pixels": {}, "opaque_pixels": {}}})",
        cell.x, cell.y, cell.width, cell.height, first_triangle, report.triangles, core.triangle_count(),
        report.visible_pixels, report.shaded_pixels, report.opaque_pixels);
  }

  std::string path_;
  Point grid_ = {1, 1};
  bool split_ = false;
  TraceOptions options_;
  MeshOutput output_;
  std::size_t visible_pixels_ = 0;
  double shaded_pixels_ = 0;
};

}  // namespace

std::unique_ptr<Command> trace_command() {
  return std::make_unique<TraceCommand>();
}

}  // namespace hariko::cli
