#include "cli/commands.h"
#include "io/output_files.h"
#include "scene/baked_shadows.h"
#include "scene/scene_document.h"

namespace hariko::cli {
namespace {

class ShadowCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.describe("Turn a scene's planar shadows into a mesh that needs no special shader.",
                       "hariko shadow scene.json -o shadows.glb");
    arguments.add("scene", scene_path_, "The scene, which needs a table").value_name("SCENE.json").required();
    arguments.add("-o,--output", path_, "The mesh, in the scene's space").value_name("OUT.glb").required();
    arguments.add("--lift", lift_, "Its height above the table, against z-fighting");
  }

  void run() override {
    require_extension(path_, ".glb");
    const scene::SceneDocument document(io::Json::read(scene_path_));
    const io::OwnedModel baked = scene::bake_shadows(document.scene, lift_, scene_path_);
    print_warnings(scene_path_, document.warnings);
    print_warnings(scene_path_, baked.warnings);
    io::OutputFiles files;
    files.add(path_, io::encode_glb(baked.model));
    files.commit();
  }

 private:
  std::string scene_path_;
  std::string path_;
  float lift_ = 0.005F;
};

}  // namespace

std::unique_ptr<Command> shadow_command() {
  return std::make_unique<ShadowCommand>();
}

}  // namespace hariko::cli
