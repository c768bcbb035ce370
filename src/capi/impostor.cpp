#include "capi/model.h"

using namespace hariko;
using namespace hariko::capi;

struct hariko_baker : Handle<ImpostorBaker> {
  using Handle::Handle;

  Buffer<ModelClip> clips{allocator};
  hariko_progress_fn progress = nullptr;
  void* progress_user = nullptr;
};

struct hariko_assembler : Handle<ImpostorAssembler> {
  using Handle::Handle;
};

namespace hariko::capi {

HARIKO_OPTIONS(hariko_impostor_options, ImpostorOptions) {
  to.choice(c.layout, native.layout, ViewLayout::latlong, "the view layout is unknown");
  to.value(c.views, native.views);
  to.value(c.rows, native.rows);
  to.value(c.size, native.size);
  to.value(c.samples, native.samples);
  to.value(c.clip, native.clip);
  to.value(c.frames, native.frames);
  to.flag(c.loops, native.loops);
  to.flag(c.mipmaps, native.mipmaps);
  to.flag(c.dilate, native.dilate);
  to.flag(c.material_maps, native.material_maps);
}

}  // namespace hariko::capi

namespace {

Status read_parallel(const hariko_parallel_for* given, ParallelFor& parallel) {
  constexpr std::uint32_t most_workers = 1024;
  if (given != nullptr) {
    if (given->run == nullptr || given->workers < 1 || given->workers > most_workers) {
      return invalid_input("a parallel_for needs its function, and from 1 to 1,024 workers");
    }
    parallel = {given->run, given->user, given->workers};
  }
  return {};
}

Status check_plan(const hariko_impostor_plan& plan) {
  if (plan.loops > 1 || plan.has_orm > 1) {
    return invalid_input("the plan has a flag that is not 0 or 1");
  }
  if (!all_finite(plan.card.half_width, plan.card.half_height, plan.card.diagonal, plan.start_seconds,
                  plan.frame_seconds, plan.roughness, plan.metallic, plan.emission_scale)) {
    return invalid_input("the plan has a number that is not finite");
  }
  return validate(native(plan));
}

Status check_grid(const hariko_view_grid& grid) {
  return validate(ImpostorPlan{.grid = native(grid), .tile = min_impostor_tile});
}

}  // namespace

void hariko_impostor_options_defaults(hariko_impostor_options* options) {
  write({}, options);
}

void hariko_impostor_plan_defaults(hariko_impostor_plan* plan) {
  give({}, plan);
}

hariko_error hariko_impostor_options_validate(const hariko_impostor_options* options, hariko_status* status) {
  ImpostorOptions chosen;
  HARIKO_CHECK(read(options, chosen));
  return report(validate(chosen), status);
}

hariko_error hariko_impostor_plan_validate(const hariko_impostor_plan* plan, hariko_status* status) {
  HARIKO_NOT_NULL(plan);
  return report(check_plan(*plan), status);
}

hariko_error hariko_impostor_switch_distance(const hariko_impostor_plan* plan, float field_of_view,
                                             float screen_height, float scale, float* distance,
                                             hariko_status* status) {
  HARIKO_NOT_NULL(plan, distance);
  HARIKO_CHECK(check_plan(*plan));
  HARIKO_REQUIRE(field_of_view > 0 && field_of_view < pi && all_finite(screen_height, scale),
                 "the field of view must be between 0 and pi, and the height and scale finite");
  *distance = switch_distance(native(*plan), field_of_view, screen_height, scale);
  return report({}, status);
}

hariko_error hariko_impostor_card_corners(const hariko_impostor_card* card, hariko_vec2* corners,
                                          size_t corner_count, float* area, hariko_status* status) {
  HARIKO_NOT_NULL(card, corners);
  HARIKO_REQUIRE(all_finite(card->half_width, card->half_height, card->diagonal) && card->half_width >= 0 &&
                     card->half_height >= 0,
                 "the card's sizes must be finite, and not negative");
  const auto outline = native(*card).corners();
  HARIKO_REQUIRE(corner_count == outline.size(), "a card has 8 corners");
  std::memcpy(corners, outline.data(), sizeof(outline));
  give(native(*card).area(), area);
  return report({}, status);
}

hariko_error hariko_view_grid_axes(const hariko_view_grid* grid, int32_t view, hariko_view_axes* axes,
                                   hariko_status* status) {
  HARIKO_NOT_NULL(grid, axes);
  HARIKO_CHECK(check_grid(*grid));
  HARIKO_REQUIRE(view >= 0 && view < native(*grid).count(), "the grid has no such view");
  give(view_axes(native(*grid), view), axes);
  return report({}, status);
}

hariko_error hariko_level_view_axes(const hariko_vec3* to_eye, hariko_view_axes* axes,
                                    hariko_status* status) {
  HARIKO_NOT_NULL(to_eye, axes);
  HARIKO_REQUIRE(all_finite(native(*to_eye)) && native(*to_eye) != Vec3{},
                 "the direction is zero or not finite");
  give(view_axes(native(*to_eye)), axes);
  return report({}, status);
}

hariko_error hariko_nearest_views(const hariko_view_grid* grid, const hariko_vec3* directions,
                                  size_t direction_count, const hariko_vec3* up, hariko_view_choice* choices,
                                  size_t choice_count, hariko_status* status) {
  HARIKO_NOT_NULL(grid, up);
  HARIKO_ARRAY(directions, direction_count);
  HARIKO_ARRAY(choices, choice_count);
  HARIKO_REQUIRE(direction_count == choice_count, "there must be as many choices as directions");
  HARIKO_CHECK(check_grid(*grid));
  const auto given = native(directions, direction_count);
  HARIKO_REQUIRE(all_finite(native(*up)) && each_finite(given), "a direction is not finite");
  for (std::size_t i = 0; i < choice_count; ++i) {
    give(nearest_view(native(*grid), given[i], native(*up)), choices + i);
  }
  return report({}, status);
}

hariko_error hariko_baker_create(const hariko_model* model, const hariko_impostor_options* options,
                                 const hariko_parallel_for* parallel, const hariko_allocator* allocator,
                                 hariko_baker** baker, hariko_status* status) {
  return create(allocator, baker, status, [&](hariko_baker& made) {
    Model viewed;
    ImpostorOptions chosen;
    ParallelFor workers;
    HARIKO_TRY(read_model(model, made.clips, viewed));
    HARIKO_TRY(read(options, chosen));
    HARIKO_TRY(read_parallel(parallel, workers));
    if (options != nullptr && options->progress != nullptr) {
      made.progress = options->progress;
      made.progress_user = options->progress_user;
      chosen.progress_user = &made;
      chosen.progress = [](void* user, float done) {
        const auto& self = *static_cast<const hariko_baker*>(user);
        return self.progress(self.progress_user, done) != 0;
      };
    }
    return adopt(ImpostorBaker::create(viewed, chosen, workers, made.allocator), made);
  });
}

void hariko_baker_destroy(hariko_baker* baker) {
  destroy(baker);
}

hariko_error hariko_baker_get_plan(const hariko_baker* baker, hariko_impostor_plan* plan,
                                   hariko_status* status) {
  HARIKO_NOT_NULL(baker, plan);
  give(baker->object.plan(), plan);
  return report({}, status);
}

hariko_error hariko_baker_bake(hariko_baker* baker, int32_t frame, hariko_impostor_page* page,
                               hariko_status* status) {
  HARIKO_NOT_NULL(baker, page);
  return report(baker->object.bake(frame), page, status);
}

hariko_error hariko_assembler_create(const hariko_allocator* allocator, hariko_assembler** assembler,
                                     hariko_status* status) {
  return create(allocator, assembler, status);
}

void hariko_assembler_destroy(hariko_assembler* assembler) {
  destroy(assembler);
}

hariko_error hariko_assembler_assemble(hariko_assembler* assembler, const hariko_impostor_plan* plan,
                                       const hariko_view_images* views, size_t view_count,
                                       const hariko_parallel_for* parallel, hariko_impostor_page* page,
                                       hariko_status* status) {
  HARIKO_NOT_NULL(assembler, plan, page);
  HARIKO_ARRAY(views, view_count);
  HARIKO_CHECK(check_plan(*plan));
  ParallelFor workers;
  HARIKO_CHECK(read_parallel(parallel, workers));
  return report(assembler->object.assemble(native(*plan), native(views, view_count), workers), page, status);
}
