#include "cli/software_impostor.h"

#include <array>

#include "material/linear_color.h"
#include "prelude/cpp.h"

namespace hariko::shader {
#include "impostor.glsl"
}

namespace hariko::cli {
namespace {

using namespace shader;
using Lookup = std::function<vec4(vec2 uv, float lod)>;

vec3 to_shader(Vec3 v) {
  return {v.x, v.y, v.z};
}

Vec3 from_shader(vec3 v) {
  return {v.x, v.y, v.z};
}

/// Filters as a GPU does: sRGB is decoded first.
Lookup bilinear(std::span<const ImageView> levels, bool srgb) {
  if (levels.empty()) {
    return {};
  }
  std::array<float, 256> decoded{};
  for (std::size_t code = 0; code < decoded.size(); ++code) {
    decoded[code] =
        srgb ? material::linear({static_cast<std::uint8_t>(code)}).x : static_cast<float>(code) / 255;
  }
  return [image = levels[0], decoded](vec2 uv, float /*lod*/) {
    const vec2 size(image.width, image.height);
    const vec2 place = clamp(uv * size - 0.5F, vec2(0), size - 1.001F);
    const glm::ivec2 first(place);
    const vec2 weight = place - vec2(first);
    const auto row = [&](int y) {
      const auto texel = [&](Color c) {
        return vec4(decoded[c.r], decoded[c.g], decoded[c.b], c.a * (1.0F / 255));
      };
      return mix(texel(image.at(first.x, y)), texel(image.at(first.x + 1, y)), weight.x);
    };
    return mix(row(first.y), row(first.y + 1), weight.y);
  };
}

}  // namespace

struct SoftwareImpostor::State {
  ImpostorPlan plan;
  ViewAxes camera;
  bool nearest;
  Lookup albedo;
  Lookup normal_depth;
  Lookup orm;
  Lookup emission;
  hk_impostor impostor = {{static_cast<int>(plan.grid.layout), vec2(plan.grid.columns, plan.grid.rows)},
                          to_shader(plan.center),
                          plan.extent,
                          static_cast<float>(plan.tile),
                          static_cast<float>(plan.levels),
                          vec2(1)};
  hk_view_triple views = hk_views_around(impostor.grid, to_shader(camera.to_eye));
  hk_view nearest_view = hk_nearest_view(impostor.grid, to_shader(camera.to_eye));
};

SoftwareImpostor::SoftwareImpostor(const ImpostorPlan& plan, const ImpostorPage& page, Vec3 to_eye,
                                   bool nearest)
    : state_(new State{plan, view_axes(to_eye), nearest, bilinear(page[ImpostorMap::albedo], true),
                       bilinear(page[ImpostorMap::normal_depth], false),
                       bilinear(page[ImpostorMap::orm], false),
                       bilinear(page[ImpostorMap::emission], true)}) {}

SoftwareImpostor::~SoftwareImpostor() = default;

SurfacePoint SoftwareImpostor::along(Vec3 point) const {
  const State& s = *state_;
  const Vec3 offset = (point - s.plan.center) / s.plan.extent;
  const vec2 on_card(dot(offset, s.camera.right), dot(offset, s.camera.up));
  const vec2 reach = abs(on_card);
  if (reach.x > s.plan.card.half_width || reach.y > s.plan.card.half_height ||
      reach.x + reach.y > s.plan.card.diagonal) {
    return {};
  }
  const vec3 to_eye = to_shader(s.camera.to_eye);
  const vec3 position = hk_impostor_corner(s.impostor, on_card, to_eye, 0);
  const hk_impostor_surface surface =
      s.nearest
          ? hk_impostor_single(s.impostor, s.albedo, s.normal_depth, s.nearest_view, position, to_eye, 0, 0)
          : hk_impostor_blend(s.impostor, s.albedo, s.normal_depth, s.views, position, to_eye, 0, 0);
  SurfacePoint seen = {from_shader(surface.albedo), surface.alpha, from_shader(surface.normal)};
  seen.position = from_shader(surface.position);
  if (s.orm && seen.alpha > 0) {
    seen.occlusion = hk_impostor_read(s.orm, surface).x;
  }
  if (s.emission && seen.alpha > 0) {
    seen.emission = from_shader(hk_impostor_read(s.emission, surface) * s.plan.emission_scale);
  }
  return seen;
}

}  // namespace hariko::cli
