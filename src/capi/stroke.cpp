// Brushes and pens, which share their style.
#include <algorithm>

#include "capi/handles.h"

using namespace hariko;
using namespace hariko::capi;

/// A Pen reports only its last call's changes. This one keeps them until they are taken, so that a
/// binding can add a frame's samples and then upload once.
struct hariko_pen : Handle<Pen> {
  using Handle::Handle;

  void note_changes() {
    for (const MeshChange& change : object.changes()) {
      const auto same_page = [&](const MeshChange& other) { return other.page == change.page; };
      MeshChange* known = std::find_if(pending.begin(), pending.end(), same_page);
      if (known == pending.end()) {
        lost_track |= !pending.push(change);
      } else {
        known->vertices = joined(known->vertices, change.vertices);
        known->indices = joined(known->indices, change.indices);
      }
    }
  }

  Status take_changes() {
    HARIKO_TRY(list_pages(object.mesh(), pages));
    HARIKO_GROW(taken.reserve(pages.size()));
    taken.clear();
    for (std::size_t i = 0; lost_track && i < pages.size(); ++i) {
      taken.push_reserved({pages[i].id, {0, pages[i].vertices.size()}, {0, pages[i].indices.size()}});
    }
    for (const MeshChange& change : pending) {
      // A later sample may have cut off what an earlier one wrote.
      if (!lost_track && change.page < pages.size()) {
        const MeshPage& page = pages[change.page];
        taken.push_reserved({change.page, within(change.vertices, page.vertices.size()),
                             within(change.indices, page.indices.size())});
      }
    }
    pending.clear();
    lost_track = false;
    return {};
  }

  static DirtyRange joined(DirtyRange a, DirtyRange b) {
    return a.empty() ? b : b.empty() ? a : DirtyRange{std::min(a.begin, b.begin), std::max(a.end, b.end)};
  }
  static DirtyRange within(DirtyRange range, std::size_t size) {
    return {std::min(range.begin, size), std::min(range.end, size)};
  }

  PenOptions options;
  Buffer<MeshChange> pending{allocator};
  /// The allocator refused to note a change, so everything counts as changed.
  bool lost_track = false;
  Buffer<MeshChange> taken{allocator};
  Buffer<MeshPage> pages{allocator};
  Buffer<StrokePoint> points{allocator};
};

namespace hariko::capi {

HARIKO_OPTIONS(hariko_stroke_style, StrokeStyle) {
  to.value(c.width, native.width);
  to.value(c.color, native.color);
  to.value(c.fringe, native.fringe);
  to.choice(c.join, native.join, Join::round, "the join is unknown");
  to.value(c.miter_limit, native.miter_limit);
  to.choice(c.cap, native.cap, Cap::round, "the cap is unknown");
  to.choice(c.overlap, native.overlap, Overlap::blend_once, "the overlap rule is unknown");
  to.flag(c.textured, native.textured);
  to.choice(c.texture_mode, native.texture_mode, TextureMode::per_segment, "the texture mode is unknown");
  to.value(c.texture_rate, native.texture_rate);
  to.value(c.texture_offset, native.texture_offset);
  to.value(c.taper_start, native.taper_start);
  to.value(c.taper_end, native.taper_end);
  to.array(c.width_curve, c.width_key_count, native.width_curve, "the width curve is null");
  to.array(c.color_curve, c.color_key_count, native.color_curve, "the colour curve is null");
  to.array(c.dashes, c.dash_count, native.dashes, "the dashes are null");
  to.value(c.dash_offset, native.dash_offset);
}

HARIKO_OPTIONS(hariko_pen_options, PenOptions) {
  to.value(c.smoothing, native.smoothing);
  to.choice(c.width_source, native.width_source, WidthSource::speed, "the width source is unknown");
  to.value(c.min_width, native.min_width);
  to.value(c.thinning_speed, native.thinning_speed);
  to.value(c.expected_length, native.expected_length);
}

}  // namespace hariko::capi

namespace {

template <class C>
hariko_error draw(hariko_brush* brush, const C* points, size_t point_count, hariko_bool closed,
                  hariko_mesh* mesh, hariko_status* status) {
  HARIKO_NOT_NULL(brush, mesh);
  HARIKO_ARRAY(points, point_count);
  const PathKind kind = closed != 0 ? PathKind::closed : PathKind::open;
  return report(brush->object.draw(native(points, point_count), mesh->object, kind), status);
}

}  // namespace

void hariko_stroke_point_defaults(hariko_stroke_point* point) {
  give({}, point);
}

void hariko_stroke_style_defaults(hariko_stroke_style* style) {
  write({}, style);
}

hariko_error hariko_brush_create(const hariko_stroke_style* style, const hariko_allocator* allocator,
                                 hariko_brush** brush, hariko_status* status) {
  return create(allocator, brush, status, [&](hariko_brush& made) {
    StrokeStyle chosen;
    HARIKO_TRY(read(style, chosen));
    return adopt(Brush::create(chosen, made.allocator), made);
  });
}

void hariko_brush_destroy(hariko_brush* brush) {
  destroy(brush);
}

hariko_error hariko_brush_set_style(hariko_brush* brush, const hariko_stroke_style* style,
                                    hariko_status* status) {
  HARIKO_NOT_NULL(brush);
  StrokeStyle chosen;
  HARIKO_CHECK(read(style, chosen));
  return report(brush->object.set_style(chosen), status);
}

hariko_error hariko_brush_draw(hariko_brush* brush, const hariko_vec2* points, size_t point_count,
                               hariko_bool closed, hariko_mesh* mesh, hariko_status* status) {
  return draw(brush, points, point_count, closed, mesh, status);
}

hariko_error hariko_brush_draw_varying(hariko_brush* brush, const hariko_stroke_point* points,
                                       size_t point_count, hariko_bool closed, hariko_mesh* mesh,
                                       hariko_status* status) {
  return draw(brush, points, point_count, closed, mesh, status);
}

hariko_error hariko_brush_draw_many(hariko_brush* brush, const hariko_vec2* points, size_t point_count,
                                    const uint32_t* counts, size_t stroke_count, hariko_mesh* mesh,
                                    hariko_status* status) {
  HARIKO_NOT_NULL(brush, mesh);
  HARIKO_ARRAY(points, point_count);
  HARIKO_ARRAY(counts, stroke_count);
  return report(brush->object.draw_many(native(points, point_count), {counts, stroke_count}, mesh->object),
                status);
}

void hariko_pen_sample_defaults(hariko_pen_sample* sample) {
  give({}, sample);
}

void hariko_pen_options_defaults(hariko_pen_options* options) {
  write({}, options);
}

hariko_error hariko_pen_create(const hariko_stroke_style* style, const hariko_pen_options* options,
                               const hariko_mesh_format* format, const hariko_allocator* allocator,
                               hariko_pen** pen, hariko_status* status) {
  return create(allocator, pen, status, [&](hariko_pen& made) {
    StrokeStyle chosen_style;
    MeshFormat chosen_format;
    HARIKO_TRY(read(style, chosen_style));
    HARIKO_TRY(read(options, made.options));
    HARIKO_TRY(read(format, chosen_format));
    return adopt(Pen::create(chosen_style, made.options, chosen_format, made.allocator), made);
  });
}

void hariko_pen_destroy(hariko_pen* pen) {
  destroy(pen);
}

hariko_error hariko_pen_begin(hariko_pen* pen, hariko_status* status) {
  HARIKO_NOT_NULL(pen);
  pen->object.begin();
  pen->pending.clear();
  return report({}, status);
}

hariko_error hariko_pen_add(hariko_pen* pen, const hariko_pen_sample* samples, size_t sample_count,
                            const hariko_pen_sample* predicted, size_t predicted_count,
                            hariko_status* status) {
  HARIKO_NOT_NULL(pen);
  HARIKO_ARRAY(samples, sample_count);
  HARIKO_ARRAY(predicted, predicted_count);
  for (std::size_t i = 0; i < sample_count; ++i) {
    const auto ahead = native(predicted, i + 1 == sample_count ? predicted_count : 0);
    HARIKO_CHECK(at_index(pen->object.add(native(samples[i]), ahead), i));
    pen->note_changes();
  }
  return report({}, status);
}

hariko_error hariko_pen_end(hariko_pen* pen, hariko_status* status) {
  HARIKO_NOT_NULL(pen);
  HARIKO_CHECK(pen->object.end());
  pen->note_changes();
  return report({}, status);
}

hariko_error hariko_pen_take_view(hariko_pen* pen, hariko_pen_view* view, hariko_status* status) {
  HARIKO_NOT_NULL(pen, view);
  HARIKO_CHECK(pen->take_changes());
  lend(pen->pages.span(), &view->pages, &view->page_count);
  lend(pen->taken.span(), &view->changes, &view->change_count);
  return report({}, status);
}

hariko_error hariko_pen_append_to(const hariko_pen* pen, hariko_mesh* mesh, hariko_status* status) {
  HARIKO_NOT_NULL(pen, mesh);
  return report(mesh->object.append(pen->object.mesh()), status);
}

hariko_error hariko_pen_points(hariko_pen* pen, const hariko_pen_sample* samples, size_t sample_count,
                               const hariko_stroke_point** points, size_t* point_count,
                               hariko_status* status) {
  HARIKO_NOT_NULL(pen, points, point_count);
  HARIKO_ARRAY(samples, sample_count);
  HARIKO_CHECK(pen_points(native(samples, sample_count), pen->options, pen->points));
  lend(pen->points.span(), points, point_count);
  return report({}, status);
}
