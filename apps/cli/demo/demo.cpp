#include "cli/demo/demo.h"

#include <fmt/core.h>

#include <vector>

#include "cli/commands.h"

namespace hariko::cli {
namespace {

struct Technique {
  std::string name;
  demo::Exhibit (*show)(demo::Folder& folder);
};

/// In the order of the contact sheet.
std::vector<Technique> techniques() {
  return {
      {"frame", demo::frame_exhibit},
      {"stroke", demo::stroke_exhibit},
      {"impostor", demo::impostor_exhibit},
      {"shadow", demo::shadow_exhibit},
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
    for (const Technique& technique : techniques()) {
      const demo::Exhibit exhibit = technique.show(folder);
      folder.add(technique.name + ".png", io::encode_png(exhibit.picture.view()));
      fmt::print("{:<9} {}\n", technique.name, exhibit.saving);
    }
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
