#include "cli/software_impostor.h"

#include <array>
#include <bit>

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

/// `blend(texels, weight)` takes the four texels round a UV, in rows, and the weight of the later ones.
template <class Blend>
Lookup bilinear(std::span<const ImageView> levels, Blend blend) {
  if (levels.empty()) {
    return {};
  }
  return [image = levels[0], blend](vec2 uv, float /*lod*/) {
    const vec2 size(image.width, image.height);
    const vec2 place = clamp(uv * size - 0.5F, vec2(0), size - 1.001F);
    const glm::ivec2 first(place);
    const Color* top = image.row(first.y) + first.x;
    const Color* bottom = image.row(first.y + 1) + first.x;
    return blend({top[0], top[1], bottom[0], bottom[1]}, place - vec2(first));
  };
}

template <class Decode>
vec4 blend_decoded(const std::array<Color, 4>& texels, vec2 weight, Decode decode) {
  // Most lookups fall in the flat runs that dilation leaves round the model.
  const auto words = std::bit_cast<std::array<std::uint32_t, 4>>(texels);
  if (((words[0] ^ words[1]) | (words[0] ^ words[2]) | (words[0] ^ words[3])) == 0) {
    return decode(texels[0]);
  }
  return mix(mix(decode(texels[0]), decode(texels[1]), weight.x),
             mix(decode(texels[2]), decode(texels[3]), weight.x), weight.y);
}

/// Decoded before it is filtered, as on a GPU.
Lookup color_map(std::span<const ImageView> levels) {
  return bilinear(levels, [](const std::array<Color, 4>& texels, vec2 weight) {
    return blend_decoded(texels, weight,
                         [](Color texel) { return std::bit_cast<vec4>(material::linear(texel)); });
  });
}

Lookup data_map(std::span<const ImageView> levels) {
  return bilinear(levels, [](const std::array<Color, 4>& texels, vec2 weight) {
    return blend_decoded(texels, weight,
                         [](Color texel) { return vec4(texel.r, texel.g, texel.b, texel.a); }) *
           (1.0F / 255);
  });
}

/// The box round a view's covered pixels and their filtering, in the tile's units of -1 to 1.
Box2<float> covered_box(const ImpostorPlan& plan, const ImageView& albedo, vec2 cell) {
  const float pixel = 2.0F / static_cast<float>(plan.tile);
  Box2<float> box = {{1, 1}, {-1, -1}};
  for (int y = 0; y < plan.tile; ++y) {
    const Color* row =
        albedo.row(static_cast<int>(cell.y) * plan.tile + y) + static_cast<int>(cell.x) * plan.tile;
    for (int x = 0; x < plan.tile; ++x) {
      if (row[x].a > 0) {
        box.include({(static_cast<float>(x) + 0.5F) * pixel - 1, 1 - (static_cast<float>(y) + 0.5F) * pixel});
      }
    }
  }
  return {box.min - Vec2{pixel, pixel}, box.max + Vec2{pixel, pixel}};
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
  ImageView coverage;
  hk_impostor impostor = {{static_cast<int>(plan.grid.layout), vec2(plan.grid.columns, plan.grid.rows)},
                          to_shader(plan.center),
                          plan.extent,
                          static_cast<float>(plan.tile),
                          static_cast<float>(plan.levels),
                          vec2(1)};
  hk_view_triple views = hk_views_around(impostor.grid, to_shader(camera.to_eye));
  hk_view nearest_view = hk_nearest_view(impostor.grid, to_shader(camera.to_eye));
  std::array<Box2<float>, 3> covered = {covered_box(plan, coverage, views.a.cell),
                                        covered_box(plan, coverage, views.b.cell),
                                        covered_box(plan, coverage, views.c.cell)};

  /// False only where the shader would find no coverage, whatever depth it settled on.
  bool may_hit(vec3 position, vec3 to_eye) const {
    const auto reaches = [&](const hk_view& view, const Box2<float>& box) {
      const hk_impostor_ray ray = hk_impostor_aim(impostor, view, position, to_eye, 0, 0);
      const vec2 low = ray.crossing - abs(ray.slope);
      const vec2 high = ray.crossing + abs(ray.slope);
      return box.overlaps({{low.x, low.y}, {high.x, high.y}});
    };
    return reaches(views.a, covered[0]) || reaches(views.b, covered[1]) || reaches(views.c, covered[2]);
  }
};

SoftwareImpostor::SoftwareImpostor(const ImpostorPlan& plan, const ImpostorPage& page, Vec3 to_eye,
                                   bool nearest)
    : state_(new State{plan, view_axes(to_eye), nearest, color_map(page[ImpostorMap::albedo]),
                       data_map(page[ImpostorMap::normal_depth]), data_map(page[ImpostorMap::orm]),
                       color_map(page[ImpostorMap::emission]), page[ImpostorMap::albedo][0]}) {}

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
  if (!s.may_hit(position, to_eye)) {
    return {};
  }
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
