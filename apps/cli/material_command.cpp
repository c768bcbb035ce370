#include <fmt/core.h>

#include "cli/commands.h"
#include "io/output_files.h"
#include "material/catalogue.h"
#include "material/compose.h"
#include "material/shaderlab.h"

namespace hariko::cli {
namespace {

using material::Language;

class MaterialCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.describe("Write a material's shader for your engine, or its parameters as JSON.",
                       "hariko material toon dissolve snow -o frost.hlsl -o frost.json");
    arguments.add("effects", names_, "The effects, in order; with none, JSON lists them all")
        .value_name("EFFECT");
    arguments
        .add("-o,--output", paths_,
             "A .vert, .frag, .hlsl, .json or Unity .shader file, or - for JSON; may repeat")
        .value_name("OUT")
        .required();
    arguments.flag("--es", for_es_, "Write GLSL ES 3.00 in place of GLSL 3.30");
    arguments.flag("--impostor", for_impostors_, "Write a .shader that draws impostors in place of meshes");
  }

  void run() override {
    material::Material composed;
    for (const std::string& name : names_) {
      composed[name];
    }
    io::OutputFiles files;
    for (const std::string& path : paths_) {
      if (for_impostors_ && io::extension_of(path) != ".shader") {
        throw UsageError(fmt::format("{}: --impostor is for .shader files", path));
      }
      files.add(path, contents(composed, path));
    }
    files.commit();
  }

 private:
  std::string contents(const material::Material& composed, const std::string& path) const {
    const std::string extension = io::extension_of(path);
    if (path == "-" || extension == ".json") {
      return names_.empty() ? material::catalogue_json() : material::catalogue_json(composed.lit());
    }
    if (extension == ".shader") {
      return material::shaderlab(composed,
                                 for_impostors_ ? material::Subject::impostor : material::Subject::mesh);
    }
    if (extension == ".hlsl") {
      return material::standalone_shader(composed, Language::hlsl);
    }
    if (extension != ".vert" && extension != ".frag") {
      throw UsageError(
          fmt::format("{}: the output's extension must be .vert, .frag, .hlsl, .shader or .json", path));
    }
    const Language language = for_es_ ? Language::es300 : Language::glsl330;
    return material::glsl_stage(material::standalone_shader(composed, language), language,
                                extension == ".frag");
  }

  std::vector<std::string> names_;
  std::vector<std::string> paths_;
  bool for_es_ = false;
  bool for_impostors_ = false;
};

}  // namespace

std::unique_ptr<Command> material_command() {
  return std::make_unique<MaterialCommand>();
}

}  // namespace hariko::cli
