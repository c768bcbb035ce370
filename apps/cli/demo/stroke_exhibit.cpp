// An ink painting on paper, beside a sampler of stroke styles.
#include <fmt/core.h>

#include "cli/demo/brush_art.h"
#include "cli/demo/demo.h"
#include "cli/demo/lettering.h"
#include "cli/demo/paint.h"
#include "core/random.h"
#include "gl/picture.h"
#include "hariko/stroke.h"
#include "io/error.h"
#include "io/mesh_export.h"

namespace hariko::demo {
namespace {

constexpr Color paper = rgb(0xf6efdf);
constexpr Color ink = rgb(0x1d1a24);
constexpr Color vermilion = rgb(0xd9402b);
constexpr Color indigo = rgb(0x27508f);
constexpr Color moss = rgb(0x3f7a4e);
constexpr Color amber = rgb(0xf0a92e);
constexpr Color caption = rgb(0x6b6253);

/// `at` takes a fraction of the way along.
template <class Curve>
std::vector<Vec2> sampled(int steps, Curve at) {
  std::vector<Vec2> points;
  for (int step = 0; step <= steps; ++step) {
    points.push_back(at(static_cast<float>(step) / static_cast<float>(steps)));
  }
  return points;
}

Vec2 polar(float turns, float radius) {
  return narrowed({std::cos(2 * pi * turns), std::sin(2 * pi * turns)}) * radius;
}

void add_stroke(io::FlatMesh& flat, const std::vector<Vec2>& points, const StrokeStyle& style,
                PathKind kind = PathKind::open) {
  Mesh mesh;
  io::require(io::require(Brush::create(style), "demo").draw(points, mesh, kind), "demo");
  flat.append(mesh);
}

void add_bamboo(io::FlatMesh& flat) {
  constexpr std::array<WidthKey, 5> blade = {{{0, 0.08F}, {0.15F, 0.7F}, {0.35F, 1}, {0.65F, 0.7F}, {1, 0}}};
  constexpr std::array<WidthKey, 4> cane = {{{0, 1.3F}, {0.12F, 1}, {0.88F, 1}, {1, 1.3F}}};
  const std::array<ColorKey, 2> shade = {{{0, ink}, {1, moss}}};
  Random random(5);
  Vec2 node = {236, 236};
  for (int section = 0; section < 4; ++section) {
    const auto height = static_cast<float>(section);
    const Vec2 rise = polar(0.235F - 0.012F * height, 74);
    add_stroke(flat, {node, node + rise * 0.94F},
               {.width = 11 - 1.8F * height, .width_curve = cane, .color_curve = shade});
    node = node + rise;
    for (int leaf = 0; leaf < 3 && section > 0; ++leaf) {
      const float side = section % 2 == 0 ? -1 : 1;
      const float heading = 0.25F - side * (0.15F + 0.085F * static_cast<float>(leaf));
      const auto reach = static_cast<float>(random.uniform(84, 124));
      const auto curve = [&](float t) { return node + polar(heading - side * 0.05F * t, reach * t); };
      add_stroke(flat, sampled(12, curve), {.width = 16, .width_curve = blade, .color_curve = shade});
    }
  }
}

std::vector<Vec2> loops(Vec2 start, float width, float radius) {
  return sampled(160, [=](float t) { return start + Vec2{width * t, 0} + polar(0.62F + 3.25F * t, radius); });
}

void add_sampler(io::FlatMesh& flat) {
  const auto label = [&](const char* text, float y) { add_text(flat, text, {600, y}, {11, caption}); };
  label("MITRE, BEVEL AND ROUND", 672);
  for (const int i : {0, 1, 2}) {
    const Vec2 at = {612 + 112.0F * static_cast<float>(i), 590};
    add_stroke(flat, {at, at + Vec2{36, 46}, at + Vec2{72, 0}},
               {.width = 20,
                .color = std::array{indigo, vermilion, moss}[i],
                .join = static_cast<Join>(i),
                .cap = static_cast<Cap>(i)});
  }
  label("TRANSLUCENT, BLENDED ONCE", 538);
  add_stroke(flat, {{600, 474}, {924, 474}}, {.width = 8, .color = amber});
  add_stroke(flat, loops({646, 474}, 236, 36),
             {.width = 19, .color = rgb(0x0a78c8, 205), .join = Join::round, .cap = Cap::round});
  label("WIDTH AND COLOUR CURVES, TAPERS", 390);
  const std::array<ColorKey, 3> sunset = {{{0, indigo}, {0.55F, vermilion}, {1, amber}}};
  const auto wave = [](float y, float height) {
    return sampled(96, [=](float t) { return Vec2{602 + 322 * t, y + polar(2 * t, height).y}; });
  };
  add_stroke(flat, wave(330, 28), {.width = 24, .taper_start = 150, .taper_end = 190, .color_curve = sunset});
  label("DASHES AND DOTS", 254);
  add_stroke(flat, wave(220, 11),
             {.width = 6, .color = vermilion, .cap = Cap::round, .dashes = std::array{18.0F, 13.0F}});
  add_stroke(flat, wave(190, 11),
             {.width = 8, .color = indigo, .cap = Cap::round, .dashes = std::array{0.0F, 15.0F}});
  label("THINNER THAN A PIXEL", 138);
  for (int i = 0; i < 5; ++i) {
    const auto step = static_cast<float>(i);
    add_stroke(flat, wave(108 - 14 * step, 8), {.width = 3 * std::exp2(-step), .color = ink});
  }
}

}  // namespace

Exhibit stroke_exhibit(Folder& folder) {
  const io::Image bristles = brush_texture();
  std::array<io::FlatMesh, 3> layers;
  auto& [sun, circle, rest] = layers;
  add_stroke(sun, {{352, 452}}, {.width = 132, .color = vermilion, .cap = Cap::round});

  const auto points =
      sampled(120, [](float t) { return Vec2{292, 400} + polar(0.66F - 0.95F * t, 208 + 22 * t * t); });
  constexpr std::array<WidthKey, 4> pressure = {{{0, 1}, {0.3F, 0.7F}, {0.7F, 0.95F}, {1, 0.5F}}};
  circle.texture = bristles.view();
  add_stroke(circle, points,
             {.width = 84,
              .color = ink,
              .textured = true,
              .texture_mode = TextureMode::stretch,
              .width_curve = pressure});
  add_bamboo(rest);
  add_sampler(rest);
  add_text(rest, "ONE BRUSH STROKE", {292, 84}, {.height = 22, .color = ink, .align = 0.5F});
  add_text(rest, fmt::format("{} TRIANGLES", circle.triangle_count()), {292, 52},
           {.height = 13, .color = caption, .align = 0.5F});

  std::string table = "x,y\n";
  for (const Vec2 point : points) {
    table += fmt::format("{},{}\n", point.x, point.y);
  }
  folder.add("stroke.csv", table);
  folder.add("brush.png", io::encode_png(bristles.view()));
  folder.add("stroke.glb", io::mesh_glb(circle));

  const Box area = {{0, 0}, {picture_width, picture_height}};
  const Vec2 size = circle.bounds().size();
  const std::size_t bytes =
      circle.vertices.size() * sizeof(Vertex) + circle.indices.size() * sizeof(std::uint16_t);
  return {gl::draw_picture(layers, {.area = area, .background = paper}),
          fmt::format("{:.1f} KB and {} triangles on a shared brush, where its own picture takes {:.1f} MB; "
                      "shades {} pixels, not {:.0f}",
                      static_cast<double>(bytes) / 1e3, circle.triangle_count(),
                      size.x * size.y * sizeof(Color) / 1e6, gl::count_shaded_pixels(circle, {.area = area}),
                      size.x * size.y)};
}

}  // namespace hariko::demo
