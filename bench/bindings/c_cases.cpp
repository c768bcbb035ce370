// Through the shared library. A call that fails gives a count that differs from C++'s.
#include <hariko/hariko.h>

#include <map>
#include <memory>

#include "bench/bindings/cases.h"
#include "support/one_node_model.h"

namespace hariko::bench {
namespace {

/// Calls `create` with `arguments`, no allocator and no status.
template <class T, class Create, class... Arguments>
std::shared_ptr<T> make(void (*destroy)(T*), Create create, Arguments... arguments) {
  T* handle = nullptr;
  create(arguments..., nullptr, &handle, nullptr);
  return {handle, destroy};
}

std::size_t vertices(const hariko_page* pages, std::size_t count) {
  std::size_t total = 0;
  for (std::size_t i = 0; i < count; ++i) {
    total += pages[i].vertex_count;
  }
  return total;
}

template <class Draw>
Round drawing(const Draw& draw) {
  return [draw, mesh = make(hariko_mesh_destroy, hariko_mesh_create, nullptr)] {
    const hariko_page* pages = nullptr;
    std::size_t count = 0;
    hariko_mesh_clear(mesh.get(), nullptr);
    draw(mesh.get());
    hariko_mesh_pages(mesh.get(), &pages, &count, nullptr);
    return vertices(pages, count);
  };
}

const hariko_stroke_style* style() {
  static hariko_stroke_style wide;
  hariko_stroke_style_defaults(&wide);
  wide.width = 4;
  return &wide;
}

/// The inputs are made in C++'s types, which have the same bytes.
template <class C, class T>
const C* as(const std::vector<T>& values) {
  return reinterpret_cast<const C*>(values.data());
}

Round frame(int n) {
  std::vector<hariko_frame_options> draws(n);
  for (int i = 0; i < n; ++i) {
    hariko_frame_options_defaults(&draws[i]);
    draws[i].size = {static_cast<float>(100 + i % 400), 80};
  }
  return drawing(
      [draws, balloon = make(hariko_frame_destroy, hariko_frame_create_balloon, nullptr)](hariko_mesh* mesh) {
        hariko_frame_draw_many(balloon.get(), draws.data(), draws.size(), mesh, nullptr);
      });
}

Round stroke(int n) {
  return drawing([points = walk(n),
                  brush = make(hariko_brush_destroy, hariko_brush_create, style())](hariko_mesh* mesh) {
    hariko_brush_draw(brush.get(), as<hariko_vec2>(points), points.size(), 0, mesh, nullptr);
  });
}

Round pen(int n) {
  return
      [samples = pen_walk(n), live = make(hariko_pen_destroy, hariko_pen_create, style(), nullptr, nullptr)] {
        hariko_pen_view view = {};
        hariko_pen_begin(live.get(), nullptr);
        hariko_pen_add(live.get(), as<hariko_pen_sample>(samples), samples.size(), nullptr, 0, nullptr);
        hariko_pen_take_view(live.get(), &view, nullptr);
        return vertices(view.pages, view.page_count);
      };
}

Round trail(int n) {
  hariko_trail_options options;
  hariko_trail_options_defaults(&options);
  options.capacity = n;
  const auto left = make(hariko_trail_destroy, hariko_trail_create, &options);
  for (const Vec2 point : walk(n)) {
    hariko_trail_move_to(left.get(), point.x, point.y, 0, 0, nullptr);
  }
  return drawing([left, brush = make(hariko_brush_destroy, hariko_brush_create, style())](hariko_mesh* mesh) {
    hariko_trail_draw(left.get(), 0, brush.get(), mesh, nullptr);
  });
}

Round sprite(int n) {
  return drawing([n, pixels = disc(n)](hariko_mesh* mesh) {
    const hariko_image image = {as<hariko_color>(pixels), n, n, 0};
    hariko_trace_sprite(&image, nullptr, mesh, nullptr, nullptr, nullptr, nullptr);
  });
}

Round lens(int n) {
  return [n, region = make(hariko_polygon_destroy, hariko_polygon_create)] {
    hariko_shape left;
    hariko_shape right;
    hariko_shape_circle(&left, 0, 0, 100);
    hariko_shape_circle(&right, 50, 0, 100);
    left.sides = right.sides = n;
    hariko_triangles triangles = {};
    hariko_polygon_combine(region.get(), HARIKO_BOOLEAN_INTERSECT, &left, &right, nullptr);
    hariko_polygon_triangulate(region.get(), &triangles, nullptr);
    return triangles.index_count;
  };
}

Round cut(int n) {
  return [n] {
    hariko_shape shape;
    hariko_shape_rectangle(&shape, 0, 0, 1024, 512);
    const auto ground = make(hariko_destructible_destroy, hariko_destructible_from_shape, &shape, nullptr);
    std::size_t total = 0;
    for (int i = 0; i < n; ++i) {
      const hariko_page* pages = nullptr;
      std::size_t count = 0;
      hariko_shape_circle(&shape, i * 389 % 1024, i * 233 % 512, 9);
      hariko_destructible_subtract(ground.get(), &shape, nullptr, nullptr, nullptr);
      hariko_destructible_pages(ground.get(), HARIKO_PAGE_SET_CHANGED, &pages, &count, nullptr);
      total += count;
    }
    return total;
  };
}

Round shadow(int n) {
  return [litter = Litter(n), shape = make(hariko_shadow_shape_destroy, hariko_shadow_shape_create)] {
    hariko_shadow_caster caster = {as<hariko_vec3>(litter.positions), litter.positions.size(),
                                   litter.indices.data(), litter.indices.size()};
    hariko_mat4_defaults(&caster.transform);
    hariko_receiver table;
    hariko_receiver_defaults(&table);
    const hariko_vec4 light = {0, 1, 0.25F, 0};
    hariko_shadow_mesh mesh = {};
    hariko_shadow_shape_cast(shape.get(), &table, &light, &caster, 1, nullptr);
    hariko_shadow_shape_mesh(shape.get(), 0, &mesh, nullptr);
    return mesh.index_count;
  };
}

Round impostor(int n) {
  static const Litter litter(40);
  static const testing::OneNodeModel heap(
      {as<hariko_vec3>(litter.positions), 120, litter.indices.data(), 120});
  hariko_impostor_options options;
  hariko_impostor_options_defaults(&options);
  options.views = 4;
  options.size = n;
  return [baker = make(hariko_baker_destroy, hariko_baker_create, &heap.model, &options, nullptr)] {
    hariko_impostor_page page = {};
    hariko_baker_bake(baker.get(), 0, &page, nullptr);
    return page.albedo_count;
  };
}

}  // namespace

Round c_round(std::string_view feature, int n) {
  const std::map<std::string_view, Round (*)(int)> makers = {
      {"frame", frame},  {"stroke", stroke}, {"pen", pen},       {"trail", trail},      {"sprite", sprite},
      {"polygon", lens}, {"cut", cut},       {"shadow", shadow}, {"impostor", impostor}};
  return makers.at(feature)(n);
}

}  // namespace hariko::bench
