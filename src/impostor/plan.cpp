#include "impostor/plan.h"

#include <algorithm>

#include "core/trigonometry.h"

namespace hariko {
namespace {

constexpr int still_views = 16;
constexpr int still_size = 2048;
/// 16 frames of 8x8 views of 64 pixels are as many pixels as one still.
constexpr int clip_views = 8;
constexpr int clip_tile = 64;
constexpr int clip_frames = 16;

int given_or(int value, int fallback) {
  return value == 0 ? fallback : value;
}

int mip_levels(int tile) {
  int levels = 1;
  while (tile >> levels >= min_impostor_tile) {
    ++levels;
  }
  return levels;
}

Status check_grid(const ViewGrid& grid) {
  if (grid.layout > ViewLayout::latlong) {
    return invalid_input("the view layout is unknown");
  }
  if (grid.columns < 2 || grid.columns > max_impostor_views) {
    return invalid_input("the views a side must be from 2 to 64");
  }
  if (grid.rows < 2 || grid.rows > max_impostor_views) {
    return invalid_input("the rows must be from 2 to 64");
  }
  if (grid.layout != ViewLayout::latlong && grid.rows != grid.columns) {
    return invalid_input("only the latlong layout can have a number of rows of its own");
  }
  return {};
}

Status check_frames(int frames) {
  return frames < 1 || frames > max_impostor_frames ? invalid_input("the frames must be from 1 to 1024")
                                                    : Status{};
}

Result<ImpostorPlan> plan_layout(const ImpostorOptions& options) {
  const bool still = options.clip == -1;
  const int views = given_or(options.views, still ? still_views : clip_views);
  ImpostorPlan plan;
  plan.grid = {options.layout, views, given_or(options.rows, views)};
  plan.frames = given_or(options.frames, still ? 1 : clip_frames);
  plan.loops = options.loops;
  HARIKO_TRY(check_grid(plan.grid));
  HARIKO_TRY(check_frames(plan.frames));
  if (still && plan.frames > 1) {
    return invalid_input("frames need a clip");
  }
  if (options.samples != 0 && options.samples != 4 && options.samples != 16) {
    return invalid_input("the samples a pixel must be 4 or 16");
  }
  const int side = std::max(plan.grid.columns, plan.grid.rows);
  const int size = given_or(options.size, still ? still_size : clip_tile * side);
  if (size > max_impostor_size) {
    return past_limit("the size is over the limit of 8192 pixels");
  }
  if (size / side < min_impostor_tile || size / side > max_impostor_tile) {
    return invalid_input("the size must give each view from 8 to 1024 pixels a side");
  }
  plan.levels = options.mipmaps ? mip_levels(size / side) : 1;
  plan.tile = (size / side) >> (plan.levels - 1) << (plan.levels - 1);
  return plan;
}

}  // namespace

Status validate(const ImpostorOptions& options) {
  return plan_layout(options).status();
}

Result<ImpostorPlan> impostor::plan_bake(const Model& model, const ImpostorOptions& options) {
  Result<ImpostorPlan> plan = plan_layout(options);
  if (!plan || options.clip == -1) {
    return plan;
  }
  if (options.clip < 0 || static_cast<std::size_t>(options.clip) >= model.clips.size()) {
    return invalid_input("the clip does not exist");
  }
  const ModelClip& clip = model.clips[options.clip];
  const int steps = options.loops ? plan->frames : std::max(plan->frames - 1, 1);
  plan->start_seconds = clip.start();
  plan->frame_seconds = (clip.end() - clip.start()) / static_cast<float>(steps);
  return plan;
}

void impostor::plan_material_maps(const Model& model, std::span<const PosedPart> parts, ImpostorPlan& plan) {
  plan.roughness = model.materials[parts.front().material].roughness;
  plan.metallic = model.materials[parts.front().material].metallic;
  for (const PosedPart& part : parts) {
    const ModelMaterial& material = model.materials[part.material];
    plan.has_orm |= material.occlusion_texture.present() || material.roughness_metal_texture.present() ||
                    material.roughness != plan.roughness || material.metallic != plan.metallic;
    plan.emission_scale =
        std::max({plan.emission_scale, material.emission.x, material.emission.y, material.emission.z});
  }
}

int impostor::default_samples(const ImpostorPlan& plan, const PosedModel& posed) {
  constexpr std::size_t most_triangles = 10'000;
  if (posed.indices().size() / 3 > most_triangles || plan.tile > still_size / still_views) {
    return 4;
  }
  double surface = 0;
  for (std::size_t i = 0; i < posed.indices().size(); i += 3) {
    const auto corner = [&](int k) { return posed.vertices()[posed.indices()[i + k]].position; };
    surface +=
        length(cross((corner(1) - corner(0)) / plan.extent, (corner(2) - corner(0)) / plan.extent)) / 2;
  }
  // On average, a body's picture is at most a quarter of its surface (Cauchy). A tile is 2 by 2.
  constexpr double slender_share = 0.2;
  return surface / 4 < slender_share * 2 * 2 ? 16 : 4;
}

bool ImpostorPlan::has(ImpostorMap map) const {
  return map == ImpostorMap::orm ? has_orm : map != ImpostorMap::emission || emission_scale > 0;
}

Status validate(const ImpostorPlan& plan) {
  HARIKO_TRY(check_grid(plan.grid));
  HARIKO_TRY(check_frames(plan.frames));
  if (plan.tile < min_impostor_tile || plan.tile > max_impostor_tile ||
      std::max(plan.width(), plan.height()) > max_impostor_size) {
    return invalid_input("a tile must be from 8 to 1024 pixels a side, and the atlas at most 8192");
  }
  if (plan.levels < 1 || plan.levels > mip_levels(plan.tile) || plan.tile % (1 << (plan.levels - 1)) != 0) {
    return invalid_input("a tile must halve exactly at each mip level, down to 8 pixels or more");
  }
  if (!is_finite(plan.center) || !is_finite(plan.low) || !is_finite(plan.high) ||
      !std::isfinite(plan.extent) || plan.extent <= 0) {
    return invalid_input("the centre and box must be finite, and the extent above 0");
  }
  return {};
}

std::array<Vec2, 8> ImpostorCard::corners() const {
  const Vec2 side = {half_width, std::clamp(diagonal - half_width, 0.0F, half_height)};
  const Vec2 top = {std::clamp(diagonal - half_height, 0.0F, half_width), half_height};
  return {{side, top, {-top.x, top.y}, {-side.x, side.y}, -side, -top, {top.x, -top.y}, {side.x, -side.y}}};
}

float ImpostorCard::area() const {
  const float cut = std::max(half_width + half_height - diagonal, 0.0F);
  return half_width * half_height - cut * cut / 2;
}

float switch_distance(const ImpostorPlan& plan, float field_of_view, float screen_height, float scale) {
  const Point half_angle = reproducible::direction(field_of_view / 2);
  return static_cast<float>(plan.extent * scale * screen_height / plan.tile * half_angle.x / half_angle.y);
}

}  // namespace hariko
