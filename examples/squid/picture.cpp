#include "picture.h"

#include <algorithm>
#include <cmath>

#include "cli/demo/lettering.h"
#include "cli/demo/space_art.h"
#include "io/error.h"
#include "material/linear_color.h"

namespace squid {
namespace {

using namespace hariko;

constexpr Color space = {7, 7, 18};
constexpr Color violet = {139, 85, 240};
constexpr Color paper = {255, 246, 229};
constexpr Color gold = {255, 201, 77};

Vec2 vec2(Point p) {
  return {static_cast<float>(p.x), static_cast<float>(p.y)};
}

void append_moved(io::FlatMesh& batch, std::span<const MeshPage> pages, const Affine& map) {
  const std::size_t first = batch.vertices.size();
  batch.append(pages);
  for (Vertex& vertex : std::span(batch.vertices).subspan(first)) {
    vertex.position = vec2(map({vertex.position.x, vertex.position.y}));
  }
}

}  // namespace

Picture::Picture(const ImageView& star_sprite)
    : star_(star_sprite),
      squid_(demo::squid_sprite(160).view()),
      wet_edge_(demo::ink_edge().view(), {.wrap_u = TextureWrap::repeat}),
      trail_(Trail::create({.lifetime = 1.1, .spacing = 5, .final_color = {90, 120, 255, 0}}).value()),
      brush_(Brush::create({}).value()),
      // Waves move only a frame's points, so one that wobbles wants a few more than four.
      panel_(box_frame({.thickness = 4, .corner = 22, .corner_style = CornerStyle::chamfer}).value()) {}

void Picture::flush(const gl::Texture& texture) {
  batch_.append(mesh_);
  const Vec2 to_clip = Vec2{2.0F / target_.width(), 2.0F / target_.height()} * scale_;
  const Vec2 middle = vec2(arena / 2);
  painter_.draw(gl::upload(batch_), batch_.indices, texture,
                {to_clip.x, to_clip.y, -middle.x * to_clip.x, -middle.y * to_clip.y}, gl::View::shaded);
  mesh_.clear();
  batch_.vertices.clear();
  batch_.indices.clear();
}

/// A lone point is a disc.
void Picture::stroke(std::span<const StrokePoint> points, StrokeStyle style) {
  style.fringe = 1 / scale_;
  style.cap = Cap::round;
  io::require(brush_.set_style(style), "a stroke");
  io::require(brush_.draw(points, mesh_), "a stroke");
}

// Step 4. The discs go first, and over them what is left of each star, then its wet edges. A larger
// game would keep each page on the GPU, and upload only `changed_pages()`.
void Picture::draw_stars(Game& game) {
  const Color disc = game.is_over ? Color{96, 30, 72} : space;
  for (const Star& star : game.stars) {
    stroke({{{vec2(star.center)}}}, {.width = static_cast<float>(2 * star.radius), .color = disc});
  }
  // Far dust is drawn over the discs, or they would show as gaps in it.
  std::minstd_rand dust;
  for (int i = 0; i < 160; ++i) {
    const Point at = {static_cast<double>(dust() % 1280), static_cast<double>(dust() % 720)};
    stroke({{{vec2(at)}}}, {.width = 1 + 0.5F * (dust() % 4), .color = {150, 160, 220}});
  }
  flush(white_);
  for (Star& star : game.stars) {
    append_moved(batch_, star.shape.pages(), star.to_arena);
  }
  flush(star_);
  for (Star& star : game.stars) {
    append_moved(batch_, star.shape.strip_pages(), star.to_arena);
  }
  flush(wet_edge_);
}

// Step 5. A trail remembers where the squid has been, and a brush makes a stroke of it.
void Picture::follow(const Game& game) {
  seconds_ += 1.0 / ticks_per_second;
  best_ = std::max(best_, game.score());
  const Point jump = game.position - std::exchange(last_position_, game.position);
  if (dot(jump, jump) > 100) {
    trail_.clear();
  }
  const Vec2 tail = vec2(game.position - game.heading * 14);
  io::require(trail_.move_to({tail.x, tail.y, 0}, seconds_), "the trail");
}

void Picture::draw_squid(const Game& game) {
  stroke(trail_.flat_points(seconds_), {.width = 20, .color = {255, 130, 190, 170}, .join = Join::round});
  for (const Ink& ink : game.inks) {
    stroke({{{vec2(ink.position - ink.velocity * 2.5), 0.2F}, {vec2(ink.position)}}},
           {.width = static_cast<float>(2 * ink.radius), .color = violet});
  }
  flush(white_);
  const double pulse = 1 + 0.07 * std::sin(game.ticks / 5.0);
  const Affine pose = {perpendicular(game.heading) * (-72 / pulse), game.heading * (72 * pulse),
                       game.position};
  for (const Vec2 uv : {Vec2{0, 0}, Vec2{1, 0}, Vec2{1, 1}, Vec2{0, 1}}) {
    batch_.vertices.push_back({vec2(pose({uv.x - 0.5, uv.y - 0.55})), {}, uv});
  }
  batch_.indices = {0, 1, 2, 0, 2, 3};
  flush(squid_);
}

// Step 6. One frame serves for every panel, at any size, and wobbles by its time.
void Picture::draw_hud(const Game& game) {
  const auto panel = [&](Point corner, Vec2 size, Color color) {
    const FrameOptions options = {.size = size,
                                  .transform = {.offset = corner},
                                  .color = color,
                                  .fill = {34, 24, 70, 235},
                                  .canvas_scale = scale_,
                                  .wobble = {.amplitude = 4, .wavelength = 190, .time = 0.7 * seconds_}};
    io::require(panel_.draw(options, mesh_), "the HUD");
    flush(white_);
  };
  const auto text = [&](const std::string& words, Vec2 at, float height, Color color, float align) {
    demo::add_text(batch_, words, at, {height, color, 0.16F, 0.2F, align});
  };
  panel({20, 632}, {250, 70}, paper);
  text(std::to_string(game.score()), {44, 653}, 28, gold, 0);
  text("BEST " + std::to_string(best_), {248, 655}, 11, paper, 1);
  if (game.ticks < 4 * ticks_per_second && !game.is_over) {
    text("LEFT AND RIGHT STEER. SPACE SPITS INK.", {640, 28}, 15, paper, 0.5F);
  }
  flush(white_);
  if (game.is_over) {
    panel({430, 280}, {420, 160}, gold);
    text("GAME OVER", {640, 366}, 40, paper, 0.5F);
    text("PRESS R TO SWIM AGAIN", {640, 316}, 16, gold, 0.5F);
    flush(white_);
  }
}

void Picture::draw(Game& game, Vector2<int> size) {
  if (target_.width() != size.x || target_.height() != size.y) {
    target_ = gl::Target(size.x, size.y);
  }
  scale_ = static_cast<float>(std::min(size.x / arena.x, size.y / arena.y));
  target_.clear(material::linear(space));
  gl::set_blend(gl::Blend::over);
  draw_stars(game);
  draw_squid(game);
  draw_hud(game);
  display_.show(target_, {});
}

}  // namespace squid
