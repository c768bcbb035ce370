#include "gl/shadow_pass.h"

#include <epoxy/gl.h>
#include <fmt/core.h>

#include <algorithm>

#include "core/runtime.h"
#include "io/error.h"
#include "material/linear_color.h"

namespace hariko::gl {
namespace {

constexpr const char* subject = "the scene's shadows";

/// Stencil values of the direct form. A shadowed pixel is still on the table.
constexpr GLint on_table = 1;
constexpr GLint in_shadow = 3;
constexpr GLuint all_bits = 0xff;

/// The lights that are above the receiver and cast shadows.
std::vector<Vec4> casting_lights(const scene::Scene& scene) {
  std::vector<Vec4> lights;
  for (const scene::Light& light : scene.lights) {
    if (light.casts_shadow && io::require(project_shadow(*scene.receiver, light.position), subject).casts) {
      lights.push_back(light.position);
    }
  }
  return lights;
}

/// The casters' pass for one light, but for its matrix.
Pass caster_pass(const Pass& camera, Vec4 light, Vec4 caster) {
  Pass pass = camera;
  pass.switches = "#define HK_PASS_CASTER\n";
  pass.eye = light.w < 0 ? Vec4{-light.x, -light.y, -light.z, -light.w} : light;
  pass.caster = caster;
  return pass;
}

float longer_side(const Receiver& area) {
  return std::max(length(area.u), length(area.v));
}

float height_of_eye(const Pass& camera) {
  const Vec3 eye = {camera.eye.x, camera.eye.y, camera.eye.z};
  return scene::transform_direction(camera.to_receiver, eye).z +
         scene::transform_point(camera.to_receiver, {}).z * camera.eye.w;
}

/// How far from the plane the table's top may be, once its material has moved it.
float top_thickness(const scene::Scene& scene, const Pass& camera) {
  return std::min(camera.receiver_tolerance + scene.table_displacement(), scene::Bounds::far);
}

/// The part of the receiver that lies under what the camera sees of the table's top.
Receiver part_in_view(const scene::Scene& scene, const Pass& camera, float margin) {
  const Receiver& receiver = *scene.receiver;
  const float thickness = top_thickness(scene, camera);
  const std::array<Vec3, 8> corners = scene::frustum_corners(camera.to_clip);
  const auto height = [&](Vec3 point) { return scene::transform_point(camera.to_receiver, point).z; };
  // Each segment between two corners gives its part within the top, and the edges are among them.
  std::vector<Vec3> points;
  for (const Vec3 a : corners) {
    if (std::abs(height(a)) <= thickness) {
      points.push_back(a);
    }
    for (const Vec3 b : corners) {
      for (const float level : {-thickness, thickness}) {
        if (height(a) < level && height(b) > level) {
          points.push_back(a + (b - a) * ((level - height(a)) / (height(b) - height(a))));
        }
      }
    }
  }
  const Vec3 up = scene::unit(cross(scene::unit(receiver.u), scene::unit(receiver.v)));
  const Vec4 overhead[] = {{up.x, up.y, up.z, 0}};
  return io::require(fit_receiver(receiver, overhead, points, margin), subject);
}

}  // namespace

ShadowPass::MaskLayout ShadowPass::lay_out_masks(const scene::Scene& scene, const Pass& camera) {
  // Room for the filter's reach, and for an empty border that the lookup can clamp to.
  constexpr float blur_margins = 3;
  constexpr float border_texels = 2;
  const scene::Shadows& settings = scene.shadows;
  scene::Bounds casters;
  scene::Bounds over_receiver;
  float displacement = 0;
  for (const scene::Object& object : scene.objects) {
    if (object.is_caster()) {
      casters.include(painter_.shape_of(object).bounds, object.transform);
      displacement = std::max(displacement, object.material.displacement());
    }
  }
  const bool is_bounded = std::isfinite(displacement) && !casters.empty();
  if (is_bounded) {
    const Vec3 slack = {displacement, displacement, displacement};
    casters = {casters.min - slack, casters.max + slack};
  }
  over_receiver.include(casters, camera.to_receiver);

  MaskLayout layout{*scene.receiver};
  const float visible = settings.fade > 0 ? 1 / settings.fade : scene::Bounds::far;
  layout.reach = std::max(std::min(over_receiver.max.z, visible), camera.receiver_tolerance);
  const float widest = settings.softness * layout.reach;
  const auto fit = [&](float margin) {
    const Receiver seen = part_in_view(scene, camera, margin);
    return is_bounded
               ? io::require(fit_receiver(seen, casting_lights(scene), casters.corners(), margin), subject)
               : seen;
  };
  const float blur = blur_margins * widest;
  layout.area = fit(blur + border_texels * longer_side(fit(blur)) / settings.size);
  const float texel = longer_side(layout.area) / settings.size;
  layout.width = std::max(static_cast<int>(std::lround(length(layout.area.u) / texel)), 1);
  layout.height = std::max(static_cast<int>(std::lround(length(layout.area.v) / texel)), 1);
  layout.widest_texels = widest / texel;
  return layout;
}

Pass ShadowPass::draw_masks(const scene::Scene& scene, const Pass& camera) {
  const MaskLayout layout = lay_out_masks(scene, camera);
  const std::vector<Vec4> lights = casting_lights(scene);
  const bool is_soft = scene.shadows.softness > 0;
  const Format format = is_soft ? Format::rgba8 : Format::r8;
  if (std::exchange(mask_format_, format) != format) {
    masks_.clear();
  }
  masks_.resize(lights.size());

  Pass table = camera;
  table.switches +=
      fmt::format("#define HK_SHADOWS {}\n{}", lights.size(), is_soft ? "#define HK_SOFT_SHADOWS\n" : "");
  const auto has_sides = [&](const scene::Object& object) { return is_table_with_sides(object, camera); };
  table.switches += std::ranges::any_of(scene.objects, has_sides) ? "" : "#define HK_FLAT_TABLE\n";
  table.to_receiver = io::require(receiver_matrix(layout.area), subject);
  table.receiver_tolerance = top_thickness(scene, camera);
  table.shadow_filter = {1.0F / layout.width, 1.0F / layout.height, layout.widest_texels};
  for (std::size_t i = 0; i < lights.size(); ++i) {
    Target& mask = masks_[i];
    if (mask.width() != layout.width || mask.height() != layout.height) {
      mask = Target(layout.width, layout.height, {.format = format});
    }
    const ShadowProjection projection = io::require(project_shadow(layout.area, lights[i]), subject);
    Pass pass = caster_pass(camera, lights[i], {scene.shadows.fade, projection.ceiling, layout.reach, 1});
    pass.to_clip = projection.to_mask;
    mask.clear();
    draw_casters(scene, pass, Blend::maximum);
    table.masks.push_back(&mask.resolve());
    if (is_soft) {
      table.masks.back()->make_mipmaps();
    }
  }
  return table;
}

std::size_t ShadowPass::mask_bytes() const {
  std::size_t texels = 0;
  for (const Target& mask : masks_) {
    texels += static_cast<std::size_t>(mask.width()) * mask.height();
  }
  // Mipmaps add a third.
  return mask_format_ == Format::r8 ? texels : sizeof(Color) * texels * 4 / 3;
}

scene::Bounds ShadowPass::span_over_receiver(const scene::Object& object, const Pass& pass) {
  scene::Bounds span;
  span.include(painter_.shape_of(object).bounds, scene::product(pass.to_receiver, object.transform));
  return span;
}

bool ShadowPass::is_table_with_sides(const scene::Object& object, const Pass& pass) {
  if (!object.is_table) {
    return false;
  }
  const scene::Bounds span = span_over_receiver(object, pass);
  return std::max(span.max.z, -span.min.z) > pass.receiver_tolerance || object.material.displacement() > 0;
}

// The mask and the camera both see the plane from its lit side, so a caster's front faces are those
// that face the light.
void ShadowPass::draw_casters(const scene::Scene& scene, const Pass& pass, Blend darkest) {
  const float ceiling = pass.caster.y;
  const bool ignores_height = scene.shadows.fade == 0 && scene.shadows.softness == 0;
  Pass uniform_pass = pass;
  uniform_pass.switches += "#define HK_UNIFORM_CASTER\n";
  for (const scene::Object& object : scene.objects) {
    if (!object.is_caster()) {
      continue;
    }
    const material::Material caster = object.material.caster();
    const scene::Bounds span = span_over_receiver(object, pass);
    const bool is_plain = caster.layers().empty() && !object.crowd && object.faded == 0;
    const bool casts_whole = is_plain && span.min.z >= -pass.receiver_tolerance && span.max.z < ceiling;
    // Nothing is darker than such a caster, so it needs no blending and no shading.
    const bool is_uniform = casts_whole && ignores_height;
    set_blend(is_uniform ? Blend::replace : darkest);
    // A ray that enters a solid leaves it lower down, so its back faces alone give the same shadow.
    const Faces faces = casts_whole && painter_.shape_of(object).is_closed ? Faces::back : Faces::both;
    painter_.draw(scene, is_uniform ? uniform_pass : pass, object, caster, faces);
  }
}

void ShadowPass::mark_table() {
  glEnable(GL_STENCIL_TEST);
  glStencilFunc(GL_ALWAYS, on_table, all_bits);
  glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
}

void ShadowPass::unmark_sides(const scene::Scene& scene, const Pass& camera) {
  Pass pass = camera;
  pass.switches = "#define HK_PASS_SIDES\n";
  pass.receiver_tolerance = top_thickness(scene, camera);
  glEnable(GL_DEPTH_TEST);
  set_depth_bias(DepthBias::rounding);
  glStencilFunc(GL_ALWAYS, 0, all_bits);
  glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
  for (const scene::Object& object : scene.objects) {
    if (is_table_with_sides(object, camera)) {
      painter_.draw(scene, pass, object, object.material.caster(), Faces::both);
    }
  }
}

void ShadowPass::fill(Vec4 color) {
  if (!fill_) {
    fill_.emplace("#include \"entry/fill.glsl\"");
  }
  fill_->use();
  fill_->set("color", color);
  glDisable(GL_CULL_FACE);
  no_vertices_.draw_unindexed(3);
}

void ShadowPass::draw_direct(const scene::Scene& scene, const Pass& camera) {
  const std::vector<Vec4> lights = casting_lights(scene);
  if (lights.empty() || height_of_eye(camera) <= 0) {
    return;
  }
  const Vec4 shade = material::linear(scene.shadows.color);
  unmark_sides(scene, camera);
  // The stencil says where the table shows, so there is no depth test, and no z-fighting.
  glDisable(GL_DEPTH_TEST);
  for (const Vec4 light : lights) {
    const ShadowProjection projection = io::require(project_shadow(*scene.receiver, light), subject);
    Pass pass = caster_pass(camera, light, {scene.shadows.fade, projection.ceiling, 1, shade.w});
    pass.switches += "#define HK_DIRECT\n";
    pass.to_clip = scene::product(camera.to_clip, projection.to_plane);
    glStencilFunc(GL_EQUAL, in_shadow, on_table);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_TRUE);
    draw_casters(scene, pass, Blend::minimum);

    // Darkens by the alpha that the casters left, then puts alpha and stencil back for the next light.
    glStencilFunc(GL_LESS, on_table, all_bits);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    set_blend(Blend::over);
    glBlendFuncSeparate(GL_ONE_MINUS_DST_ALPHA, GL_DST_ALPHA, GL_ONE, GL_ZERO);
    fill({shade.x, shade.y, shade.z, 1});
  }
}

}  // namespace hariko::gl
