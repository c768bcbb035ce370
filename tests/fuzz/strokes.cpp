// Brushes, pens and frames.
#include <algorithm>
#include <vector>

#include "fuzz/choices.h"
#include "fuzz/targets.h"

namespace hariko::fuzz {
namespace {

template <class Make>
auto list_of(Choices& choose, Make make) {
  std::vector<decltype(make())> items(choose.below(24));
  std::generate(items.begin(), items.end(), make);
  return items;
}

hariko_color tint(Choices& choose) {
  return {255, 255, 255, choose.below(4) == 1 ? choose.below(256) : std::uint8_t{255}};
}

/// Mostly 0.
float seldom(Choices& choose) {
  return choose.below(4) == 1 ? choose.real() : 0;
}

void use_brush(Choices& choose, const hariko_stroke_style& style, hariko_mesh* mesh) {
  hariko_brush* brush = nullptr;
  hariko_brush_create(&style, limited_allocator(), &brush, nullptr);
  if (choose.below(2) == 0) {
    const auto points = list_of(choose, [&] { return choose.position(); });
    const auto size = static_cast<std::uint32_t>(points.size());
    const std::uint32_t counts[] = {size / 3, size - size / 3};
    hariko_brush_draw(brush, points.data(), size, choose.below(2), mesh, nullptr);
    hariko_brush_draw_many(brush, points.data(), size, counts, 2, mesh, nullptr);
  } else {
    const auto points = list_of(
        choose, [&] { return hariko_stroke_point{choose.position(), choose.real() / 16, tint(choose)}; });
    hariko_brush_draw_varying(brush, points.data(), points.size(), choose.below(2), mesh, nullptr);
  }
  hariko_brush_destroy(brush);
}

void use_pen(Choices& choose, const hariko_stroke_style& style, const hariko_mesh_format& format,
             hariko_mesh* mesh) {
  const hariko_pen_options options = {sizeof options, seldom(choose) / 64, choose.below(3), 0.2F, 100, 64};
  hariko_pen* pen = nullptr;
  hariko_pen_create(&style, &options, &format, limited_allocator(), &pen, nullptr);
  const auto samples = list_of(
      choose, [&] { return hariko_pen_sample{choose.position(), choose.real() / 64, choose.number()}; });
  for (std::size_t i = 0; i < samples.size(); ++i) {
    hariko_pen_add(pen, &samples[i], 1, samples.data(), i % 3, nullptr);
    if (hariko_pen_view view; hariko_pen_take_view(pen, &view, nullptr) == HARIKO_ERROR_NONE) {
      checked_area(view.pages, view.page_count);
    }
  }
  hariko_pen_end(pen, nullptr);
  hariko_pen_append_to(pen, mesh, nullptr);
  hariko_pen_destroy(pen);
}

void use_frame(Choices& choose, hariko_mesh* mesh) {
  const auto pairs = list_of(choose, [&] {
    return hariko_frame_pair{choose.position(), choose.position(), {}, {}, tint(choose), tint(choose)};
  });
  const hariko_frame_shape shape = {sizeof shape,    pairs.data(),   pairs.size(),
                                    choose.below(2), seldom(choose), {}};
  hariko_frame_options options;
  hariko_frame_options_defaults(&options);
  options.size = choose.position();
  options.fill.a = choose.below(2);
  options.fringe = choose.real() / 8;
  options.textured = choose.below(2);
  options.wobble.amplitude = seldom(choose);
  options.reveal_from = seldom(choose) / 32;
  hariko_frame* frame = nullptr;
  hariko_frame_create(&shape, limited_allocator(), &frame, nullptr);
  hariko_frame_draw(frame, &options, mesh, nullptr);
  hariko_frame_destroy(frame);
}

}  // namespace

void draw_strokes(std::string_view bytes) {
  Choices choose(bytes);
  hariko_mesh_format format;
  hariko_mesh_format_defaults(&format);
  format.index_width = choose.below(2) == 0 ? HARIKO_INDEX_WIDTH_BITS16 : HARIKO_INDEX_WIDTH_BITS32;
  format.max_page_vertices = choose.below(2) == 0 ? 512 : 64999;
  hariko_stroke_style style;
  hariko_stroke_style_defaults(&style);
  style.width = choose.real();
  style.fringe = choose.below(2) == 0 ? 1 : seldom(choose);
  style.join = choose.below(3);
  style.cap = choose.below(3);
  style.color = tint(choose);
  style.textured = choose.below(2);
  style.texture_mode = choose.below(3);
  style.taper_start = seldom(choose);
  style.taper_end = seldom(choose);
  const float dashes[] = {seldom(choose), seldom(choose)};
  style.dashes = dashes;
  // Blending a heap of dashes once is slow, and finds nothing that a few do not.
  style.dash_count = style.color.a == 255 || dashes[0] + dashes[1] > style.width / 2 ? 2 : 0;

  hariko_mesh* mesh = nullptr;
  hariko_mesh_create(&format, limited_allocator(), &mesh, nullptr);
  const std::uint8_t kind = choose.below(4);
  if (kind < 2) {
    use_brush(choose, style, mesh);
  } else if (kind == 2) {
    use_pen(choose, style, format, mesh);
  } else {
    use_frame(choose, mesh);
  }
  const hariko_page* pages = nullptr;
  std::size_t count = 0;
  hariko_mesh_pages(mesh, &pages, &count, nullptr);
  checked_area(pages, count);
  hariko_mesh_destroy(mesh);
}

}  // namespace hariko::fuzz
