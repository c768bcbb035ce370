#include "studio/screen_kinds.h"

#include "io/error.h"
#include "io/json.h"
#include "studio/theme.h"

namespace hariko::studio {
namespace {

enum : std::size_t { frame, pen, cut, impostor, materials };

std::size_t screen_for(const std::string& file) {
  if (has_extension(file, image_extensions)) {
    return cut;
  }
  if (has_extension(file, model_extensions)) {
    return impostor;
  }
  if (!has_extension(file, ".json")) {
    io::fail(file, "the studio opens .json documents, images ({}) and models ({})", image_extensions,
             model_extensions);
  }
  const io::Json document = io::Json::read(file);
  const std::pair<const char*, std::size_t> marks[] = {
      {"pairs", frame}, {"shape", frame}, {"strokes", pen}, {"pieces", cut}, {"objects", materials}};
  for (const auto& [key, kind] : marks) {
    if (document.is_object() && document.find(key)) {
      return kind;
    }
  }
  io::fail(file, "it is not a frame, a drawing, a cut sprite or a scene");
}

}  // namespace

const std::array<ScreenKind, 5> screen_kinds = {{
    {"Frame", ICON_FRAME, frame_screen, ".json", ".json", mesh_extensions},
    {"Pen", ICON_PEN, pen_screen, ".json", ".json", mesh_extensions},
    {"Cut", ICON_CUT, cut_screen, ".cut.json", ".json", mesh_extensions},
    {"Impostor", ICON_TREE, impostor_screen, "-impostor", "", ".png"},
    {"Materials", ICON_GEM, material_screen, ".look.json", ".json", ".png .glsl .hlsl"},
}};

OpenedScreen open_screen(const std::string& file) {
  const std::size_t kind = screen_for(file);
  OpenedScreen opened = {kind, screen_kinds[kind].make(file)};
  opened.screen->name = file_name(file);
  return opened;
}

}  // namespace hariko::studio
