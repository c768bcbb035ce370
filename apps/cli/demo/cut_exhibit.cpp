// A squid's ink bites one star, and another shatters.
#include <fmt/format.h>

#include "cli/demo/demo.h"
#include "cli/demo/lettering.h"
#include "cli/demo/paint.h"
#include "cli/demo/space_art.h"
#include "core/random.h"
#include "gl/picture.h"
#include "hariko/stroke.h"
#include "io/error.h"
#include "io/mesh_export.h"
#include "io/shape_file.h"

namespace hariko::demo {
namespace {

constexpr int star_size = 512;
constexpr Color violet = rgb(0x8b55f0);
constexpr Color caption = rgb(0xb9b6ea);

constexpr std::string_view bites = R"([
  {"type": "circle", "center": [58, 292], "radius": 54},
  {"type": "circle", "center": [116, 236], "radius": 34},
  {"type": "circle", "center": [136, 178], "radius": 21},
  {"type": "circle", "center": [252, 366], "radius": 29},
  {"type": "circle", "center": [212, 322], "radius": 12},
  {"type": "circle", "center": [346, 128], "radius": 25},
  {"type": "circle", "center": [388, 296], "radius": 18},
  {"type": "capsule", "from": [130, 84], "to": [196, 124], "radius": 13}
]
)";

Affine pose(Point pivot, double scale, double angle, Point position) {
  const Point axis = Point{std::cos(angle), std::sin(angle)} * scale;
  return Affine{axis, perpendicular(axis), position} * Affine{.offset = -pivot};
}

io::FlatMesh placed(std::span<const MeshPage> pages, Point origin, const Affine& map,
                    const io::Image& texture) {
  io::FlatMesh mesh = {.texture = texture.view()};
  mesh.append(pages);
  for (Vertex& vertex : mesh.vertices) {
    vertex.position = narrowed(map(origin + widened(vertex.position)));
  }
  return mesh;
}

void add_stroke(io::FlatMesh& flat, std::span<const Vec2> points, const StrokeStyle& style,
                PathKind kind = PathKind::open) {
  Mesh mesh;
  io::require(io::require(Brush::create(style), "demo").draw(points, mesh, kind), "demo");
  flat.append(mesh);
}

io::FlatMesh ink_spray(Vec2 from, Vec2 to) {
  io::FlatMesh ink;
  Random random(3);
  const Vec2 along = (to - from) / length(to - from);
  for (int i = 0; i < 9; ++i) {
    const float t = (static_cast<float>(i) + 0.5F) / 9;
    const Vec2 head =
        from + (to - from) * t + perpendicular(along) * (static_cast<float>(random.uniform(-46, 46)) * t);
    const float width = static_cast<float>(random.uniform(9, 15)) + 12 * t;
    constexpr std::array<WidthKey, 2> drop = {{{0, 0.15F}, {1, 1}}};
    add_stroke(ink, std::array{head - along * (1.7F * width), head},
               {.width = width, .color = violet, .cap = Cap::round, .width_curve = drop});
  }
  return ink;
}

/// Each shard becomes a destructible of its own, and flies from the point of impact.
void add_shards(std::vector<io::FlatMesh>& layers, const io::Image& star, const Affine& map) {
  const Point impact = {236, 226};
  Destructible whole = io::require(Destructible::from_image(star.view(), {}, {.fringe = 2}), "demo");
  io::require(whole.shatter(impact, {.pieces = 15, .seed = 2}).status, "demo");
  const std::span<const IslandInfo> listed = io::require(whole.islands(), "demo");
  Random random(9);
  for (const IslandInfo& island : std::vector(listed.begin(), listed.end())) {
    Destructible shard = io::require(whole.detach(island.id), "demo");
    const Affine flight =
        pose(island.centroid, 1, random.uniform(-0.13, 0.13), impact + (island.centroid - impact) * 1.27);
    layers.push_back(placed(shard.pages(), shard.origin(), map * flight, star));
  }
}

io::FlatMesh convex_colliders(Destructible& shape, const Affine& map) {
  constexpr double units_per_meter = 100;
  io::FlatMesh lines;
  for (const Collider& part :
       io::require(shape.update_colliders({ColliderKind::convex, units_per_meter, 0.03}), "demo").added) {
    std::vector<Vec2> corners;
    for (const Vec2 meters : part.points) {
      corners.push_back(narrowed(map(shape.origin() + widened(meters) * units_per_meter)));
    }
    add_stroke(lines, corners, {.width = 1.1F, .color = rgb(0x5ff2c4), .join = Join::bevel},
               PathKind::closed);
  }
  return lines;
}

}  // namespace

Exhibit cut_exhibit(Folder& folder) {
  const io::Image star = star_sprite(star_size);
  const io::Image squid = squid_sprite(300);
  const io::Image soaked = ink_edge();
  const io::Json cuts = io::Json::parse(bites, "cuts.json");
  const EdgeStrip strip = {.inside = 11, .outside = 2.5, .repeat_length = 110, .cuts_only = true};
  Destructible bitten =
      io::require(Destructible::from_image(star.view(), {}, {.fringe = 1, .strip = strip}), "demo");
  Destructible plain = io::require(Destructible::from_image(star.view()), "demo");
  io::apply_cuts(cuts, bitten);
  io::apply_cuts(cuts, plain);
  Destructible swimmer =
      io::require(Destructible::from_image(squid.view(), {.outline = {.threshold = 1}}), "demo");

  const Point middle = Point{star_size, star_size} / 2;
  const Affine hero = pose(middle, 0.94, -0.12, {706, 470});
  std::vector<io::FlatMesh> layers = {
      ink_spray({286, 520}, {520, 520}),
      placed(swimmer.pages(), swimmer.origin(), pose({150, 150}, 1, -0.5, {168, 540}), squid),
      placed(bitten.pages(), bitten.origin(), hero, star),
      placed(bitten.strip_pages(), bitten.origin(), hero, soaked)};
  layers.back().repeat_u = true;
  add_shards(layers, star, pose(middle, 0.46, 0.2, {186, 212}));
  layers.push_back(convex_colliders(plain, pose(middle, 0.46, 0, {478, 172})));
  add_text(layers.back(), "SHATTERED", {186, 30}, {.height = 12, .color = caption, .align = 0.5F});
  add_text(layers.back(), "CONVEX COLLIDERS", {478, 30}, {.height = 12, .color = caption, .align = 0.5F});
  io::Image picture = night_sky(picture_width, picture_height);
  overlay(
      picture,
      gl::draw_picture(layers, {.area = Box{{0, 0}, {picture_width, picture_height}}, .samples = 1}).view(),
      0, 0);

  const io::FlatMesh mesh = placed(plain.pages(), plain.origin(), {}, star);
  folder.add("star.png", io::encode_png(star.view()));
  folder.add("squid.png", io::encode_png(squid.view()));
  folder.add("cuts.json", bites);
  folder.add("cut.glb", io::mesh_glb(mesh));
  const std::size_t bytes =
      mesh.vertices.size() * sizeof(Vertex) + mesh.indices.size() * sizeof(std::uint16_t);
  return {std::move(picture), fmt::format("{:.1f} KB and {} triangles on a shared sprite, where a repainted "
                                          "copy takes {:.1f} MB; shades {} pixels, not {}",
                                          static_cast<double>(bytes) / 1e3, mesh.triangle_count(),
                                          static_cast<double>(star.pixels.size() * sizeof(Color)) / 1e6,
                                          gl::count_shaded_pixels(mesh, {.samples = 1}), star.pixels.size())};
}

}  // namespace hariko::demo
