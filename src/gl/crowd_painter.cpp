#include "gl/crowd_painter.h"

#include <epoxy/gl.h>

#include "gl/painter.h"

namespace hariko::gl {
namespace {

constexpr std::array<std::uint32_t, 18> card_triangles = {0, 1, 2, 0, 2, 3, 0, 3, 4,
                                                          0, 4, 5, 0, 5, 6, 0, 6, 7};

/// Byte for byte, top row first, with the baker's mipmaps: the driver's would thin the foliage.
Texture upload(const std::vector<io::Image>& levels, Format format) {
  if (levels.empty()) {
    return Texture(ImageView{});
  }
  Texture texture(levels[0].width, levels[0].height, format);
  for (std::size_t level = 0; level < levels.size(); ++level) {
    glTexImage2D(GL_TEXTURE_2D, static_cast<GLint>(level), static_cast<GLint>(internal_format(format)),
                 levels[level].width, levels[level].height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 levels[level].pixels.data());
  }
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, static_cast<GLint>(levels.size()) - 1);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
  return texture;
}

void set_plan(Program& program, const scene::ImpostorSheet& sheet) {
  const ImpostorPlan& plan = sheet.plan;
  const auto pair = [](int x, int y) { return Vec2{static_cast<float>(x), static_cast<float>(y)}; };
  program.set("hk_plan.grid.kind", static_cast<int>(plan.grid.layout));
  program.set("hk_plan.grid.cells", pair(plan.grid.columns, plan.grid.rows));
  program.set("hk_plan.center", plan.center);
  program.set("hk_plan.extent", plan.extent);
  program.set("hk_plan.tile", static_cast<float>(plan.tile));
  program.set("hk_plan.levels", static_cast<float>(plan.levels));
  program.set("hk_plan.sheet", pair(sheet.columns, sheet.rows));
  program.set("hk_clip", Vec3{static_cast<float>(plan.frames), plan.frame_seconds, plan.loops ? 1.0F : 0.0F});
  program.set("hk_emission_scale", plan.emission_scale);
}

}  // namespace

std::string CrowdPainter::switches(const scene::Crowd& crowd) {
  return std::string("#define HK_IMPOSTOR\n") + (crowd.nearest_view ? "#define HK_NEAREST_VIEW\n" : "") +
         (crowd.soft_edges ? "#define HK_SOFT_EDGES\n" : "");
}

void CrowdPainter::draw(const scene::Scene& scene, const scene::Object& object, Program& program,
                        const Pass& pass) {
  const scene::Crowd& crowd = *object.crowd;
  const Textures& textures = textures_of(crowd.sheet);
  set_plan(program, *crowd.sheet);
  program.set("hk_albedo", textures.albedo);
  program.set("hk_normal_depth", textures.normal_depth);
  program.set("hk_emission", textures.emission);
  program.set("hk_from_world", scene::inverse(object.transform));
  program.set("hk_camera", scene.camera.position);
  program.set("hk_switch", scene::switch_range(crowd, scene));
  glDisable(GL_CULL_FACE);
  const auto instances = static_cast<int>(crowd.instances.size());
  // The wireframe and overdraw views show whole cards: a shader that writes depth runs for every pixel.
  const bool tested = glIsEnabled(GL_DEPTH_TEST) == GL_TRUE;
  if (pass.switches.find("HK_FLAT_COLOR") != std::string::npos) {
    glDisable(GL_DEPTH_TEST);
  }
  if (pass.edges_only) {
    cards_of(object.crowd).draw_outlines(instances);
  } else {
    cards_of(object.crowd).draw(instances);
  }
  if (tested) {
    glEnable(GL_DEPTH_TEST);
  }
}

const CrowdPainter::Textures& CrowdPainter::textures_of(
    const std::shared_ptr<const scene::ImpostorSheet>& sheet) {
  if (!textures_.contains(sheet)) {
    const auto levels = [&](ImpostorMap map) -> const auto& { return sheet->maps[static_cast<int>(map)]; };
    textures_[sheet] = {upload(levels(ImpostorMap::albedo), Format::srgba8),
                        upload(levels(ImpostorMap::normal_depth), Format::rgba8),
                        upload(levels(ImpostorMap::emission), Format::srgba8)};
  }
  return textures_[sheet];
}

const Mesh& CrowdPainter::cards_of(const std::shared_ptr<const scene::Crowd>& crowd) {
  using scene::ImpostorInstance;
  if (!cards_.contains(crowd)) {
    const std::array<Vec2, 8> corners = crowd->sheet->plan.card.corners();
    Mesh cards(std::span<const Vec2>(corners), {{0, 2, 0}}, card_triangles);
    cards.set_instances(std::span(crowd->instances), {{1, 4, offsetof(ImpostorInstance, position)},
                                                      {2, 4, offsetof(ImpostorInstance, rotation)},
                                                      {3, 3, offsetof(ImpostorInstance, scale)}});
    cards_.emplace(crowd, std::move(cards));
  }
  return cards_.at(crowd);
}

void CrowdPainter::release_unused() {
  const auto unused = [](const auto& entry) { return entry.first.use_count() == 1; };
  std::erase_if(cards_, unused);
  std::erase_if(textures_, unused);
}

}  // namespace hariko::gl
