#include "capi/handles.h"

using namespace hariko;
using namespace hariko::capi;

struct hariko_destructible : Handle<Destructible> {
  using Handle::Handle;
};

namespace hariko::capi {

HARIKO_OPTIONS(hariko_destructible_options, DestructibleOptions) {
  to.optional(c.has_bounds, c.bounds, native.bounds);
  to.optional(c.has_uv, c.uv, native.uv);
  to.value(c.color, native.color);
  to.nested(c.format, native.format);
  to.value(c.page_vertices, native.page_vertices);
  to.value(c.fringe, native.fringe);
  to.value(c.strip.inside, native.strip.inside);
  to.value(c.strip.outside, native.strip.outside);
  to.value(c.strip.repeat_length, native.strip.repeat_length);
  to.flag(c.strip.cuts_only, native.strip.cuts_only);
  to.flag(c.track_islands, native.track_islands);
  to.value(c.dust_area, native.dust_area);
}

HARIKO_OPTIONS(hariko_sprite_placement, SpritePlacement) {
  to.value(c.cell, native.cell);
  to.value(c.quarter_turns, native.quarter_turns);
  to.flag(c.flip_x, native.flip_x);
  to.flag(c.flip_y, native.flip_y);
  to.value(c.pivot, native.pivot);
  to.value(c.pixels_per_unit, native.pixels_per_unit);
  to.nested(c.outline, native.outline);
}

HARIKO_OPTIONS(hariko_shatter_options, ShatterOptions) {
  to.value(c.pieces, native.pieces);
  to.value(c.radius, native.radius);
  to.value(c.seed, native.seed);
}

HARIKO_OPTIONS(hariko_collider_options, ColliderOptions) {
  to.choice(c.kind, native.kind, ColliderKind::convex, "the collider kind is unknown");
  to.value(c.units_per_meter, native.units_per_meter);
  to.value(c.tolerance, native.tolerance);
}

}  // namespace hariko::capi

namespace {

hariko_error report_edit(const Edit& made, hariko_edit* edit, hariko_status* status) {
  if (edit != nullptr) {
    edit->area = made.area;
    lend(made.events, &edit->events, &edit->event_count);
  }
  return report(made.status, status);
}

hariko_error take_away(Edit (Destructible::*operation)(const Shape&, Destructible*),
                       hariko_destructible* destructible, const hariko_shape* shape,
                       hariko_destructible* debris, hariko_edit* edit, hariko_status* status) {
  HARIKO_NOT_NULL(destructible);
  Shape cutter;
  HARIKO_CHECK(read_shape(shape, cutter));
  Destructible* removed = debris == nullptr ? nullptr : &debris->object;
  return report_edit((destructible->object.*operation)(cutter, removed), edit, status);
}

}  // namespace

void hariko_destructible_options_defaults(hariko_destructible_options* options) {
  write({}, options);
}

void hariko_sprite_placement_defaults(hariko_sprite_placement* placement) {
  write({}, placement);
}

void hariko_shatter_options_defaults(hariko_shatter_options* options) {
  write({}, options);
}

void hariko_collider_options_defaults(hariko_collider_options* options) {
  write({}, options);
}

hariko_error hariko_destructible_create(const hariko_allocator* allocator, hariko_destructible** destructible,
                                        hariko_status* status) {
  return create(allocator, destructible, status, [](hariko_destructible&) { return Status{}; });
}

hariko_error hariko_destructible_from_shape(const hariko_shape* shape,
                                            const hariko_destructible_options* options,
                                            const hariko_allocator* allocator,
                                            hariko_destructible** destructible, hariko_status* status) {
  return create(allocator, destructible, status, [&](hariko_destructible& made) {
    Shape solid;
    DestructibleOptions chosen{.allocator = made.allocator};
    HARIKO_TRY(read_shape(shape, solid));
    HARIKO_TRY(read(options, chosen));
    return adopt(Destructible::from_shape(solid, chosen), made);
  });
}

hariko_error hariko_destructible_from_image(const hariko_image* image,
                                            const hariko_sprite_placement* placement,
                                            const hariko_destructible_options* options,
                                            const hariko_allocator* allocator,
                                            hariko_destructible** destructible, hariko_status* status) {
  return create(allocator, destructible, status, [&](hariko_destructible& made) {
    SpritePlacement placed;
    DestructibleOptions chosen{.allocator = made.allocator};
    HARIKO_TRY(read(placement, placed));
    HARIKO_TRY(read(options, chosen));
    return image == nullptr ? invalid_input("null is not allowed for: image")
                            : adopt(Destructible::from_image(native(*image), placed, chosen), made);
  });
}

hariko_error hariko_destructible_load(const uint8_t* bytes, size_t byte_count,
                                      const hariko_allocator* allocator, hariko_destructible** destructible,
                                      hariko_status* status) {
  return create(allocator, destructible, status, [&](hariko_destructible& made) {
    return is_array(bytes, byte_count)
               ? adopt(Destructible::load(std::as_bytes(native(bytes, byte_count)), made.allocator), made)
               : invalid_input("bytes is null, or byte_count is impossibly large");
  });
}

void hariko_destructible_destroy(hariko_destructible* destructible) {
  destroy(destructible);
}

hariko_error hariko_destructible_save(hariko_destructible* destructible, const uint8_t** bytes,
                                      size_t* byte_count, hariko_status* status) {
  HARIKO_NOT_NULL(destructible, bytes, byte_count);
  const auto saved = destructible->object.save();
  *bytes = reinterpret_cast<const uint8_t*>(saved->data());
  *byte_count = saved->size();
  return report(saved.status(), status);
}

hariko_error hariko_destructible_subtract(hariko_destructible* destructible, const hariko_shape* shape,
                                          hariko_destructible* debris, hariko_edit* edit,
                                          hariko_status* status) {
  return take_away(&Destructible::subtract, destructible, shape, debris, edit, status);
}

hariko_error hariko_destructible_intersect(hariko_destructible* destructible, const hariko_shape* shape,
                                           hariko_destructible* debris, hariko_edit* edit,
                                           hariko_status* status) {
  return take_away(&Destructible::intersect, destructible, shape, debris, edit, status);
}

hariko_error hariko_destructible_add(hariko_destructible* destructible, const hariko_shape* shape,
                                     hariko_edit* edit, hariko_status* status) {
  HARIKO_NOT_NULL(destructible);
  Shape added;
  HARIKO_CHECK(read_shape(shape, added));
  return report_edit(destructible->object.add(added), edit, status);
}

hariko_error hariko_destructible_slice(hariko_destructible* destructible, const hariko_point* points,
                                       size_t point_count, const hariko_affine* transform, hariko_edit* edit,
                                       hariko_status* status) {
  HARIKO_NOT_NULL(destructible);
  HARIKO_ARRAY(points, point_count);
  return report_edit(destructible->object.slice(native(points, point_count), or_identity(transform)), edit,
                     status);
}

hariko_error hariko_destructible_slice_line(hariko_destructible* destructible, const hariko_point* a,
                                            const hariko_point* b, const hariko_affine* transform,
                                            hariko_edit* edit, hariko_status* status) {
  HARIKO_NOT_NULL(destructible, a, b);
  return report_edit(destructible->object.slice_line(native(*a), native(*b), or_identity(transform)), edit,
                     status);
}

hariko_error hariko_destructible_shatter(hariko_destructible* destructible, const hariko_point* centre,
                                         const hariko_shatter_options* options, hariko_edit* edit,
                                         hariko_status* status) {
  HARIKO_NOT_NULL(destructible, centre);
  ShatterOptions chosen;
  HARIKO_CHECK(read(options, chosen));
  HARIKO_REQUIRE(all_finite(chosen.radius), "the radius is not finite");
  return report_edit(destructible->object.shatter(native(*centre), chosen), edit, status);
}

hariko_error hariko_destructible_drop_dust(hariko_destructible* destructible, hariko_edit* edit,
                                           hariko_status* status) {
  HARIKO_NOT_NULL(destructible);
  return report_edit(destructible->object.drop_dust(), edit, status);
}

hariko_error hariko_destructible_islands(hariko_destructible* destructible,
                                         const hariko_island_info** islands, size_t* island_count,
                                         hariko_status* status) {
  HARIKO_NOT_NULL(destructible, islands, island_count);
  return report(destructible->object.islands(), islands, island_count, status);
}

hariko_error hariko_destructible_outlines(hariko_destructible* destructible, const hariko_island** islands,
                                          size_t* island_count, hariko_status* status) {
  HARIKO_NOT_NULL(destructible, islands, island_count);
  return report(destructible->object.outlines(), islands, island_count, status);
}

hariko_error hariko_destructible_set_anchors(hariko_destructible* destructible, const hariko_box* anchors,
                                             size_t anchor_count, hariko_status* status) {
  HARIKO_NOT_NULL(destructible);
  HARIKO_ARRAY(anchors, anchor_count);
  return report(destructible->object.set_anchors(native(anchors, anchor_count)), status);
}

hariko_error hariko_destructible_detach(hariko_destructible* destructible, uint32_t island,
                                        hariko_destructible** piece, hariko_status* status) {
  const Allocator* allocator = destructible == nullptr ? nullptr : destructible->allocator;
  // The handle is made first, so that the island is never taken out with nowhere to go.
  return create(reinterpret_cast<const hariko_allocator*>(allocator), piece, status,
                [&](hariko_destructible& made) {
                  return destructible == nullptr ? invalid_input("null is not allowed for: destructible")
                                                 : adopt(destructible->object.detach(island), made);
                });
}

hariko_error hariko_destructible_get_info(const hariko_destructible* destructible,
                                          hariko_destructible_info* info, hariko_status* status) {
  HARIKO_NOT_NULL(destructible, info);
  give(destructible->object.origin(), &info->origin);
  give(destructible->object.bounds(), &info->bounds);
  info->area = destructible->object.area();
  return report({}, status);
}

hariko_error hariko_destructible_pages(hariko_destructible* destructible, hariko_page_set set,
                                       const hariko_page** pages, size_t* page_count, hariko_status* status) {
  static constexpr std::array sets = {&Destructible::pages, &Destructible::changed_pages,
                                      &Destructible::strip_pages, &Destructible::changed_strip_pages};
  HARIKO_NOT_NULL(destructible, pages, page_count);
  HARIKO_REQUIRE(set < sets.size(), "the set of pages is unknown");
  lend((destructible->object.*sets[set])(), pages, page_count);
  return report({}, status);
}

hariko_error hariko_destructible_update_colliders(hariko_destructible* destructible,
                                                  const hariko_collider_options* options,
                                                  hariko_collider_changes* changes, hariko_status* status) {
  HARIKO_NOT_NULL(destructible, changes);
  ColliderOptions chosen;
  HARIKO_CHECK(read(options, chosen));
  return report(destructible->object.update_colliders(chosen), changes, status);
}

hariko_error hariko_destructible_contains(const hariko_destructible* destructible, double x, double y,
                                          hariko_bool* inside, hariko_status* status) {
  HARIKO_NOT_NULL(destructible, inside);
  HARIKO_REQUIRE(all_finite(x, y), "the point is not finite");
  *inside = destructible->object.contains({x, y}) ? 1 : 0;
  return report({}, status);
}

hariko_error hariko_destructible_ray_cast(const hariko_destructible* destructible, const hariko_point* from,
                                          const hariko_point* to, hariko_ray_hit* hit,
                                          hariko_status* status) {
  HARIKO_NOT_NULL(destructible, from, to, hit);
  HARIKO_REQUIRE(all_finite(native(*from), native(*to)), "the ray is not finite");
  *hit = {};
  if (const auto found = destructible->object.ray_cast(native(*from), native(*to))) {
    *hit = {1, {found->point.x, found->point.y}, {found->normal.x, found->normal.y}, found->fraction};
  }
  return report({}, status);
}

hariko_error hariko_destructible_overlaps(hariko_destructible* destructible, const hariko_shape* shape,
                                          hariko_bool* overlaps, hariko_status* status) {
  HARIKO_NOT_NULL(destructible, overlaps);
  Shape other;
  HARIKO_CHECK(read_shape(shape, other));
  const Result<bool> found = destructible->object.overlaps(other);
  *overlaps = found.value() ? 1 : 0;
  return report(found.status(), status);
}
