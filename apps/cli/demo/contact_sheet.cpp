#include "cli/demo/contact_sheet.h"

#include <vector>

#include "cli/demo/demo.h"
#include "cli/demo/lettering.h"
#include "cli/demo/paint.h"
#include "gl/picture.h"

namespace hariko::demo {
namespace {

constexpr int columns = 3;
constexpr Vec2 panel_size = {picture_width / 2.0F, picture_height / 2.0F};
constexpr float margin = 36;
constexpr float gap = 24;
constexpr float caption_height = 44;
constexpr float heading_height = 128;
constexpr Vec2 pitch = {panel_size.x + gap, panel_size.y + caption_height + gap};

constexpr Color paper = rgb(0x14131f);
constexpr Color bright = rgb(0xfff6e5);
constexpr Color muted = rgb(0xa7a3c2);
constexpr Color accent = rgb(0xffb53d);

io::Image with_round_corners(io::Image picture) {
  constexpr float radius = 26;
  const Vec2 half = {picture.width / 2.0F, picture.height / 2.0F};
  const auto inside = [&](Vec2 p) { return -rounded_box_distance(p, half, half, radius); };
  // A faint rim sets a dark picture off from the paper.
  paint(picture, [&](Vec2 p) { return inside(p) - 3; }, rgb(0xffffff, 40));
  paint(picture, inside, paper);
  return picture;
}

io::FlatMesh panel_mesh(const io::Image& picture, Vec2 corner) {
  io::FlatMesh mesh = {.indices = {0, 1, 2, 0, 2, 3}, .texture = picture.view()};
  for (const Vec2 uv : {Vec2{0, 0}, Vec2{1, 0}, Vec2{1, 1}, Vec2{0, 1}}) {
    mesh.vertices.push_back({corner + Vec2{uv.x * panel_size.x, uv.y * panel_size.y}, {}, uv});
  }
  return mesh;
}

void add_heading(io::FlatMesh& text, Vec2 size) {
  const float baseline = size.y - 92;
  add_text(text, "hariko", {margin + 6, baseline},
           {.height = 52, .color = accent, .weight = 0.17F, .slant = 0.12F});
  add_text(text, "game visuals that look solid and weigh almost nothing", {size.x - margin - 4, baseline},
           {.height = 19, .color = bright, .weight = 0.12F, .align = 1});
}

void add_caption(io::FlatMesh& text, const Panel& panel, Vec2 corner) {
  const Vec2 start = corner + Vec2{6, -32};
  add_text(text, panel.name, start, {.height = 17, .color = accent, .weight = 0.18F});
  add_text(text, panel.caption, start + Vec2{panel_size.x - 12, 0},
           {.height = 12, .color = muted, .weight = 0.13F, .align = 1});
}

}  // namespace

io::Image contact_sheet(std::span<const Panel> panels) {
  const std::size_t rows = (panels.size() + columns - 1) / columns;
  const Vec2 size = {2 * margin + columns * pitch.x - gap, heading_height + rows * pitch.y + margin - gap};
  std::vector<io::Image> pictures(panels.size());
  std::vector<io::FlatMesh> meshes;
  io::FlatMesh text;
  add_heading(text, size);
  for (std::size_t i = 0; i < panels.size(); ++i) {
    const std::size_t row = i / columns;
    const Vec2 corner = {margin + i % columns * pitch.x,
                         size.y - heading_height - panel_size.y - row * pitch.y};
    pictures[i] = with_round_corners(panels[i].picture);
    meshes.push_back(panel_mesh(pictures[i], corner));
    add_caption(text, panels[i], corner);
  }
  meshes.push_back(std::move(text));
  return gl::draw_picture(meshes, {.area = Box{{0, 0}, {size.x, size.y}}, .background = paper, .samples = 1});
}

}  // namespace hariko::demo
