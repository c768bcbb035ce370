// A game's menu screen with no texture in it, and what its skewed frame saves.
#include <fmt/core.h>

#include "cli/demo/demo.h"
#include "cli/demo/lettering.h"
#include "cli/demo/paint.h"
#include "core/runtime.h"
#include "gl/picture.h"
#include "io/error.h"
#include "io/frame_file.h"
#include "io/mesh_export.h"

namespace hariko::demo {
namespace {

constexpr Color night = rgb(0x14121f);
constexpr Color panel = rgb(0x221e36);
constexpr Color paper = rgb(0xfff6e5);
constexpr Color crimson = rgb(0xe8334a);
constexpr Color gold = rgb(0xffc94d);
constexpr Color cyan = rgb(0x4de1e8);
constexpr Color dim = rgb(0x8f88b3);
constexpr Vec2 menu_size = {597, 676};

Frame checked(Result<Frame> frame) {
  return io::require(std::move(frame), "demo");
}

void add_frame(io::FlatMesh& flat, Frame frame, Point at, FrameOptions options) {
  options.transform.offset = at;
  Mesh mesh;
  io::require(frame.draw(options, mesh), "demo");
  flat.append(mesh);
}

Frame menu_frame() {
  const std::array<FramePair, 4> pairs = {{{{0.03F, 0.05F}, {0.055F, 0.085F}},
                                           {{0.84F, 0.01F}, {0.825F, 0.022F}},
                                           {{0.99F, 0.99F}, {0.945F, 0.955F}},
                                           {{0.11F, 0.93F}, {0.12F, 0.92F}}}};
  return checked(Frame::create({pairs}));
}

/// A ring, or a star when its two radii differ, in a unit square.
std::vector<Vec2> spokes(int count, float short_radius) {
  std::vector<Vec2> corners;
  for (int i = 0; i < count; ++i) {
    const double angle = 2 * pi * i / count;
    corners.push_back(narrowed({std::sin(angle), std::cos(angle)}) * (i % 2 == 0 ? 0.5F : short_radius));
  }
  return corners;
}

Frame gauge(Color from, Color to) {
  constexpr int count = 64;
  std::vector<FramePair> pairs;
  for (const Vec2 point : spokes(count, 0.5F)) {
    const Color color = mix(from, to, static_cast<float>(pairs.size()) / (0.75F * count));
    pairs.push_back({.outer = point, .inner = point * 0.78F, .outer_color = color, .inner_color = color});
  }
  return checked(Frame::create({pairs}));
}

void add_menu(io::FlatMesh& flat) {
  const Point at = {14, 22};
  add_frame(flat, menu_frame(), at + Point{12, -9}, {.size = menu_size, .color = crimson});
  add_frame(flat, menu_frame(), at, {.size = menu_size, .color = paper, .fill = panel});
  add_text(flat, "NO TEXTURES", {122, 568}, {40, paper, 0.17F, 0.2F});
  add_text(flat, "EVERY FRAME HERE IS A FEW VERTICES", {124, 532}, {13, dim, 0.13F, 0.2F});
  const std::array<const char*, 3> choices = {"CONTINUE", "NEW GAME", "OPTIONS"};
  for (std::size_t i = 0; i < choices.size(); ++i) {
    const bool chosen = i == 0;
    const Point corner = Point{120, 432} - Point{9, 76} * static_cast<double>(i);
    add_frame(flat, checked(skewed_frame(0.05F, chosen ? 4 : 1.5F)), corner,
              {.size = {chosen ? 390.0F : 340.0F, 58},
               .color = chosen ? paper : dim,
               .fill = chosen ? crimson : night});
    add_text(flat, choices[i], narrowed(corner) + Vec2{44, 18}, {22, chosen ? paper : dim, 0.16F, 0.25F});
  }
  add_frame(flat, gauge(night, night), {160, 180}, {.size = {130, 130}});
  add_frame(flat, gauge(cyan, gold), {160, 180}, {.size = {130, 130}, .reveal_to = 0.72F});
  add_text(flat, "72%", {160, 169}, {.height = 22, .color = paper, .align = 0.5F});
  for (int i = 0; i < 3; ++i) {
    add_frame(flat, checked(polygon_frame(spokes(10, 0.23F), 3)), {290.0 + 78 * i, 176},
              {.size = {76, 76}, .color = gold, .fill = i < 2 ? rgb(0xf08a24) : night});
  }
}

void add_side_panels(io::FlatMesh& flat) {
  const Lettering centred = {.height = 18, .color = night, .weight = 0.17F, .align = 0.5F};
  add_frame(flat, checked(balloon_frame({.radius = 30, .tail_width = 36, .tail_tip = {-34, -38}})),
            {660, 580}, {.size = {264, 104}, .color = cyan, .fill = paper});
  add_text(flat, "ANY SIZE,", {792, 640}, centred);
  add_text(flat, "ALWAYS SHARP!", {792, 606}, centred);
  add_frame(flat, checked(polygon_frame(spokes(28, 0.37F), 5)), {780, 430},
            {.size = {290, 190}, .color = paper, .fill = crimson, .wobble = {7, 130, 0.2, 3}});
  add_text(flat, "WOBBLE", {776, 416}, {28, paper, 0.19F, 0.2F, 0.5F});
}

/// The skewed frame's overdraw beside that of a textured quad. Returns their shaded pixels.
std::array<std::uint64_t, 2> show_overdraw(const io::FlatMesh& frame, io::Image& picture,
                                           io::FlatMesh& labels) {
  io::FlatMesh quad = {.vertices = {{{0, 0}}, {{menu_size.x, 0}}, {menu_size}, {{0, menu_size.y}}},
                       .indices = {0, 1, 2, 0, 2, 3}};
  const Box area = {{0, 0}, widened(menu_size)};
  std::array<std::uint64_t, 2> shaded{};
  for (const int side : {0, 1}) {
    const io::FlatMesh& mesh = side == 0 ? quad : frame;
    shaded[side] = gl::count_shaded_pixels(mesh, {.area = area});
    const gl::PictureOptions view = {
        .area = area, .pixels_per_unit = 0.22, .view = gl::View::overdraw, .samples = 4};
    const int left = 612 + 160 * side;
    overlay(picture, gl::draw_picture(mesh, view).view(), left, 462);
    const Lettering small = {.height = 11, .color = side == 0 ? dim : cyan, .align = 0.5F};
    const auto middle = static_cast<float>(left + 66);
    add_text(labels, side == 0 ? "TEXTURED QUAD" : "FRAME", {middle, 84}, small);
    add_text(labels, fmt::format("{} PIXELS", shaded[side]), {middle, 62}, small);
  }
  add_frame(labels, checked(box_frame({1.5F, 16, CornerStyle::chamfer})), {588, 40},
            {.size = {340, 264}, .color = dim});
  add_text(labels, "OVERDRAW", {758, 274}, {.height = 14, .color = paper, .align = 0.5F});
  return shaded;
}

}  // namespace

Exhibit frame_exhibit(Folder& folder) {
  io::FrameDocument document = {menu_frame(), paper};
  Mesh mesh;
  io::require(document.frame.draw({.size = menu_size, .color = paper}, mesh), "demo");
  io::FlatMesh frame;
  frame.append(mesh);
  folder.add("frame.json", io::frame_json(document));
  folder.add("frame.glb", io::mesh_glb(frame));

  io::FlatMesh screen;
  add_menu(screen);
  add_side_panels(screen);
  const Box area = {{0, 0}, {picture_width, picture_height}};
  io::Image picture = gl::draw_picture(screen, {.area = area, .background = night});
  io::FlatMesh labels;
  const auto shaded = show_overdraw(frame, picture, labels);
  overlay(picture, gl::draw_picture(labels, {.area = area}).view(), 0, 0);
  return {std::move(picture),
          fmt::format(
              "{} bytes and {} triangles, where a {}x{} texture takes {:.1f} MB; shades {} pixels, not {}",
              mesh.size_bytes(), mesh.triangle_count(), menu_size.x, menu_size.y,
              menu_size.x * menu_size.y * sizeof(Color) / 1e6, shaded[1], shaded[0])};
}

}  // namespace hariko::demo
