// A plant sprite, the tight mesh that is traced round it, and the pixels that it no longer shades.
#include <fmt/core.h>

#include "cli/demo/demo.h"
#include "cli/demo/lettering.h"
#include "cli/demo/paint.h"
#include "core/runtime.h"
#include "gl/picture.h"
#include "hariko/sprite.h"
#include "hariko/stroke.h"
#include "io/error.h"
#include "io/mesh_export.h"

namespace hariko::demo {
namespace {

constexpr int sprite_width = 420;
constexpr int sprite_height = 520;
constexpr int vertex_budget = 64;
constexpr Color night = rgb(0x14121f);
constexpr Color wasted = rgb(0x7a2238);
constexpr Color paper = rgb(0xfff6e5);
constexpr Color cyan = rgb(0x4de1e8);

void add_line(io::FlatMesh& flat, std::span<const Vec2> points, const StrokeStyle& style,
              PathKind kind = PathKind::open) {
  Mesh mesh;
  io::require(io::require(Brush::create(style), "demo").draw(points, mesh, kind), "demo");
  flat.append(mesh);
}

/// A palm, drawn with strokes.
io::Image palm() {
  const auto arc = [](Vec2 from, Vec2 launch, Vec2 pull) {
    std::vector<Vec2> points;
    for (int step = 0; step <= 24; ++step) {
      const float t = static_cast<float>(step) / 24;
      points.push_back(from + launch * t + pull * (t * t));
    }
    return points;
  };
  io::FlatMesh art;
  const std::vector<Vec2> trunk = arc({150, 30}, {20, 330}, {44, 0});
  constexpr std::array<WidthKey, 3> trunk_widths = {{{0, 1}, {0.2F, 0.7F}, {1, 0.5F}}};
  add_line(art, trunk, {.width = 52, .color = rgb(0xb07a45), .width_curve = trunk_widths});
  add_line(
      art, trunk,
      {.width = 52, .color = rgb(0x8a5a32), .width_curve = trunk_widths, .dashes = std::array{6.0F, 20.0F}});
  add_line(art, arc({70, 22}, {180, 36}, {0, -36}),
           {.width = 34, .color = rgb(0xf2d08a), .taper_start = 70, .taper_end = 70});
  constexpr std::array<WidthKey, 5> leaf = {{{0, 0.2F}, {0.2F, 0.75F}, {0.45F, 1}, {0.75F, 0.7F}, {1, 0}}};
  constexpr std::array<ColorKey, 2> greens = {{{0, rgb(0x1d6b45)}, {1, rgb(0x9be05a)}}};
  const Vec2 crown = trunk.back();
  for (const Vec2 launch : {Vec2{-150, 10}, {150, 0}, {-200, 130}, {192, 120}, {-120, 240}, {130, 245}}) {
    const std::vector<Vec2> spine = arc(crown, launch, {0, -125});
    add_line(art, spine, {.width = 46, .width_curve = leaf, .color_curve = greens});
    add_line(art, spine, {.width = 3, .color = rgb(0x175538), .taper_end = 150});
  }
  for (const Vec2 nut : {Vec2{-16, -14}, {15, -16}, {0, 4}}) {
    add_line(art, std::array{crown + nut}, {.width = 30, .color = rgb(0x5c3a24)});
  }
  return gl::draw_picture(art, {.area = Box{{0, 0}, {sprite_width, sprite_height}}});
}

io::FlatMesh tinted(io::FlatMesh mesh, Point origin, Color color) {
  mesh.origin = origin;
  mesh.texture = color == Color{} ? mesh.texture : ImageView{};
  for (Vertex& vertex : mesh.vertices) {
    vertex.color = color;
  }
  return mesh;
}

io::FlatMesh wires_of(const io::FlatMesh& mesh, Point origin) {
  io::FlatMesh wires = {.origin = origin};
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
    const auto corner = [&](std::size_t k) { return mesh.vertices[mesh.indices[i + k]].position; };
    add_line(wires, std::array{corner(0), corner(1), corner(2)},
             {.width = 0.4F, .color = paper, .join = Join::bevel}, PathKind::closed);
  }
  for (const Vertex& vertex : mesh.vertices) {
    add_line(wires, std::array{vertex.position}, {.width = 5, .color = cyan});
  }
  return wires;
}

}  // namespace

Exhibit sprite_exhibit(Folder& folder) {
  const io::Image sprite = palm();
  Mesh mesh;
  const TraceReport report = io::require(trace_sprite(sprite.view(), {vertex_budget}, mesh), "demo");
  io::FlatMesh tight = {.texture = sprite.view()};
  tight.append(mesh);
  folder.add("palm.png", io::encode_png(sprite.view()));
  folder.add("sprite.glb", io::mesh_glb(tight));

  io::FlatMesh quad = {.indices = {0, 1, 2, 0, 2, 3}, .texture = sprite.view()};
  for (const Vec2 uv : {Vec2{0, 0}, {1, 0}, {1, 1}, {0, 1}}) {
    quad.vertices.push_back({{uv.x * sprite_width, uv.y * sprite_height}, {}, uv});
  }
  io::FlatMesh labels;
  add_text(labels, "RED IS SHADED, AND NEVER SEEN", {480, 668},
           {.height = 18, .color = paper, .align = 0.5F});
  const auto label = [&](float x, const std::string& title, double pixels, Color color) {
    add_text(labels, title, {x, 72}, {.height = 20, .color = color, .align = 0.5F});
    add_text(labels, fmt::format("{:.0f} PIXELS", pixels), {x, 40},
             {.height = 14, .color = color, .align = 0.5F});
  };
  label(250, "QUAD", static_cast<double>(report.quad_pixels), paper);
  label(710, fmt::format("{} VERTICES", report.vertices), report.shaded_pixels, cyan);
  const Point left = {40, 120};
  const Point right = {500, 120};
  const std::array layers = {tinted(quad, left, wasted), tinted(quad, left, {}), tinted(tight, right, wasted),
                             tinted(tight, right, {}),   wires_of(tight, right), labels};
  return {
      gl::draw_picture(layers, {.area = Box{{0, 0}, {picture_width, picture_height}}, .background = night}),
      fmt::format("{} bytes and {} triangles shade {:.0f} pixels, not {}; {} are visible", mesh.size_bytes(),
                  report.triangles, report.shaded_pixels, report.quad_pixels, report.visible_pixels)};
}

}  // namespace hariko::demo
