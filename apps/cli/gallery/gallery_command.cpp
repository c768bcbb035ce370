#include <fmt/format.h>

#include "cli/commands.h"
#include "cli/demo/mahjong.h"
#include "cli/gallery/props.h"
#include "cli/gallery/samples.h"
#include "gl/renderer.h"
#include "io/output_files.h"

namespace hariko::cli {
namespace {

constexpr int sample_side = 240;
constexpr int thumbnail_side = 120;
constexpr int smallest_png = 10;

constexpr std::string_view introduction = R"(# Gallery

Every effect, with its parameters. A [material](materials.md) is a list of effects, and each listing
below is the `"material"` of an object in a [scene](scenes.md). Lengths are in world units.

`hariko gallery -o docs` writes this page and its pictures from the declarations in `shaders/effects/`.

)";

std::string parameter_table(const material::Effect& effect) {
  std::string rows;
  for (const material::Parameter& parameter : effect.parameters) {
    const std::string range =
        parameter.is_color() ? "colour" : fmt::format("{} to {}", parameter.low, parameter.high);
    rows += fmt::format("| `{}` | `{}` | {} | {} |\n", parameter.name, parameter.initial_text, range,
                        parameter.description);
  }
  for (const material::TextureSlot& slot : effect.textures) {
    rows += fmt::format("| `{}` | none | image file | {} |\n", slot.name, slot.description);
  }
  return rows.empty() ? "" : "\n| Parameter | Default | Values | Meaning |\n|---|---|---|---|\n" + rows;
}

std::string section(const gallery::Sample& sample) {
  const material::Effect* effect = sample.caption.empty() ? &material::find_effect(sample.name) : nullptr;
  return fmt::format("\n## {0}\n\n{1}\n\n![{0}](images/gallery/{0}.png)\n\n```json\n{2}\n```\n{3}",
                     sample.name, effect != nullptr ? effect->description : sample.caption, sample.material,
                     effect != nullptr ? parameter_table(*effect) : "");
}

class GalleryCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.describe("Draw every material, and write a page that lists their parameters.",
                       "hariko gallery -o docs");
    arguments.add("-o,--output", folder_, "The folder for gallery.md and images/gallery/")
        .value_name("DIR")
        .required();
  }

  void run() override {
    gl::require_context();
    gl::Renderer renderer;
    const scene::ObjectReader props = gallery::props();
    std::string index;
    std::string sections;
    for (const gallery::Sample& sample : gallery::samples()) {
      const io::Json document =
          io::Json::parse(gallery::sample_document(sample, sample_side), "gallery.json");
      add_picture(sample.name, renderer.picture(scene::SceneDocument(document, props).scene));
      index += fmt::format(
          "<a href=\"#{0}\"><img src=\"images/gallery/{0}.png\" width=\"{1}\" alt=\"{0}\" "
          "title=\"{0}\"></a>\n",
          sample.name, thumbnail_side);
      sections += section(sample);
    }
    files_.add(folder_ + "/gallery.md",
               fmt::format("{}{}{}{}", introduction, index, mahjong_section(renderer), sections));
    files_.commit();
  }

 private:
  void add_picture(std::string_view name, const io::Image& picture) {
    files_.add(fmt::format("{}/images/gallery/{}.png", folder_, name),
               io::encode_png(picture.view(), smallest_png));
  }

  std::string mahjong_section(gl::Renderer& renderer) {
    const demo::MahjongSet set;
    const demo::MahjongLook usual;
    const std::pair<std::string_view, std::string_view> looks[] = {
        {"diffuse", R"("diffuse")"}, {"unlit", R"("unlit")"}, {"toon", usual.tiles}};
    std::string text = fmt::format(
        "\n## A mahjong table\n\n{} tiles under a point light.\n\n"
        "| Tiles | No shadows | Planar shadows |\n|---|---|---|\n",
        demo::mahjong_tile_count);
    for (const auto& [name, tiles] : looks) {
      text += fmt::format("| {} |", name);
      for (const bool has_shadows : {false, true}) {
        scene::Scene table = set.scene({tiles, has_shadows ? usual.shadows : R"({"mode": "off"})"});
        table.width /= 2;
        table.height /= 2;
        const std::string file = fmt::format("mahjong_{}{}", name, has_shadows ? "_shadows" : "");
        add_picture(file, renderer.picture(table));
        text += fmt::format(" ![{0}](images/gallery/{0}.png) |", file);
      }
      text += '\n';
    }
    return text;
  }

  std::string folder_;
  io::OutputFiles files_;
};

}  // namespace

std::unique_ptr<Command> gallery_command() {
  return std::make_unique<GalleryCommand>();
}

}  // namespace hariko::cli
