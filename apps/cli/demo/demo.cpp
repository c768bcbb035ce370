#include "cli/demo/demo.h"

#include <fmt/core.h>

#include <vector>

#include "cli/commands.h"
#include "cli/demo/contact_sheet.h"

namespace hariko::cli {
namespace {

/// The sheet is meant for a web page.
constexpr int sheet_compression = 9;

struct Technique {
  std::string name;
  demo::Exhibit (*show)(demo::Folder& folder);
  /// On the contact sheet, which leaves out a technique that has none.
  std::string caption;
};

/// In the order of the contact sheet.
std::vector<Technique> techniques() {
  return {
      {"frame", demo::frame_exhibit, "panels with no texture"},
      {"stroke", demo::stroke_exhibit, "brushes that never pinch"},
      {"cut", demo::cut_exhibit, "exact, with colliders"},
      {"impostor", demo::impostor_exhibit, "a model on one card"},
      {"shadow", demo::shadow_exhibit, "planar, with toon shading"},
      {"material", demo::material_exhibit, "effects that compose"},
      {"sprite", demo::sprite_exhibit, ""},
  };
}

class DemoCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.describe("Run every technique on built-in sample art.", "hariko demo -o out");
    arguments.add("-o,--output", path_, "The folder for the pictures and exported files")
        .value_name("DIR")
        .required();
  }

  void run() override {
    demo::Folder folder(path_);
    std::vector<demo::Panel> panels;
    for (const Technique& technique : techniques()) {
      const demo::Exhibit exhibit = technique.show(folder);
      folder.add(technique.name + ".png", io::encode_png(exhibit.picture.view()));
      fmt::print("{:<9} {}\n", technique.name, exhibit.saving);
      if (!technique.caption.empty()) {
        panels.push_back({technique.name, technique.caption, exhibit.picture});
      }
    }
    folder.add("contact-sheet.png", io::encode_png(demo::contact_sheet(panels).view(), sheet_compression));
    folder.commit();
  }

 private:
  std::string path_;
};

}  // namespace

std::unique_ptr<Command> demo_command() {
  return std::make_unique<DemoCommand>();
}

}  // namespace hariko::cli
