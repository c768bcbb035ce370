#include "cli/demo/mahjong.h"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "cli/demo/mahjong_faces.h"
#include "cli/demo/paint.h"
#include "core/runtime.h"
#include "scene/primitives.h"

namespace hariko::demo {
namespace {

using scene::placement;
using scene::product;

/// Standing, with its face to +z.
constexpr Vec3 tile_size = {1, 1.32F, 0.76F};
constexpr float pitch = 1.03F;

scene::Geometry tile(int kind) {
  scene::Geometry geometry = scene::box(tile_size, 1, 0.11F, 1);
  const std::size_t per_face = geometry.vertices.size() / 6;
  for (std::size_t i = 0; i < geometry.vertices.size(); ++i) {
    scene::SurfaceVertex& vertex = geometry.vertices[i];
    if (i < 2 * per_face) {
      vertex.uv = mahjong_uv(i < per_face ? kind : tile_back_cell, vertex.uv);
    } else {
      vertex.uv = mahjong_uv(tile_side_cell, {0.5F, vertex.position.z / tile_size.z + 0.5F});
    }
  }
  return geometry;
}

/// Takes tiles from a full set and puts them on the table.
class Dealer {
 public:
  /// The near player holds a hand worth looking at, and the rest are shuffled by a stride.
  Dealer() {
    constexpr int stride = 59;
    order_ = {0, 1, 2, 9, 13, 17, 18, 20, 23, 27, 27, 31, 31, 32};
    std::vector<int> rest;
    rest.reserve(mahjong_tile_count);
    for (int i = 0; i < mahjong_tile_count; ++i) {
      rest.push_back(i * stride % mahjong_tile_count / 4);
    }
    for (const int kind : order_) {
      rest.erase(std::ranges::find(rest, kind));
    }
    order_.insert(order_.end(), rest.begin(), rest.end());
  }

  /// Places are in the frame of a seat, which is at +z.
  void put(int seat, Vec3 position, Vec3 degrees = {}) {
    const Mat4 turn = placement({}, {0, 90.0F * seat, 0});
    tiles.append(tile(order_.at(dealt_++)), product(turn, placement(position, degrees)));
  }

  /// A slight turn, as a hand would leave it.
  float askew(float degrees) const { return degrees * (value_noise({7.3F * dealt_, 0}, 5) - 0.5F); }

  scene::Geometry tiles;

 private:
  std::vector<int> order_;
  std::size_t dealt_ = 0;
};

scene::Geometry deal() {
  constexpr int hand = 13;
  constexpr int row = 6;
  constexpr int discards[] = {8, 7, 8, 8};
  constexpr int stacks[] = {0, 7, 11, 8};
  static_assert(4 * hand + 1 + (8 + 7 + 8 + 8) + 2 * (7 + 11 + 8) == mahjong_tile_count);
  Dealer dealer;
  for (int seat = 0; seat < 4; ++seat) {
    for (int i = 0; i < hand; ++i) {
      dealer.put(seat, {(i - 6.5F) * pitch, tile_size.y / 2, seat == 0 ? 8.2F : 9.6F},
                 {0, dealer.askew(3), 0});
    }
    if (seat == 0) {
      dealer.put(seat, {-0.9F, 1.8F, 0.3F}, {-34, 16, -14});
    }
    for (int i = 0; i < discards[seat]; ++i) {
      const int line = i / row;
      dealer.put(seat, {(i % row - 2.5F) * 1.07F, tile_size.z / 2, 4 + 1.42F * line},
                 {-90, dealer.askew(9), 0});
    }
    for (int i = 0; i < 2 * stacks[seat]; ++i) {
      const int stack = i / 2;
      dealer.put(seat, {(5 - stack) * pitch, tile_size.z * (0.5F + i % 2), 7.4F}, {90, dealer.askew(3), 0});
    }
  }
  return std::move(dealer.tiles);
}

/// Cloth under a lamp, with a square marked out in the middle.
io::Image paint_felt() {
  constexpr int side = 768;
  constexpr Vec2 centre = {side / 2.0F, side / 2.0F};
  io::Image felt(side, side);
  paint(
      felt, [](Vec2) { return -1.0F; },
      [&](Vec2 p) {
        const float lamp = length(p - centre + Vec2{0, 40}) / (0.42F * side);
        return mix(rgb(0x2aa077), rgb(0x0d5548), lamp * lamp + 0.1F * value_noise(p * 0.8F, 3));
      });
  for (const float half : {48.0F, 43.0F}) {
    const auto line = [&](Vec2 p) {
      return std::abs(rounded_box_distance(p, centre, {half, half}, half - 38)) - 0.6F;
    };
    paint(felt, line, rgb(0xf4dc96, 150), 1.5F);
  }
  return felt;
}

}  // namespace

MahjongSet::MahjongSet() : tiles(scene::model_of(deal(), mahjong_atlas())), felt(paint_felt()) {}

scene::SceneDocument MahjongSet::document(const MahjongLook& look) const {
  scene::ObjectReader files;
  files.provide(tiles_name, tiles);
  files.provide(felt_name, felt);
  return scene::SceneDocument(io::Json::parse(mahjong_document(look), "mahjong.json"), std::move(files));
}

std::string mahjong_document(const MahjongLook& look) {
  return fmt::format(R"({{
  "version": 1,
  "size": [960, 720],
  "samples": 1,
  "supersample": 3,
  "background": "#0b2a26",
  "camera": {{"position": [3.6, 16.5, 24], "target": [0, -0.2, 1.6], "fov": 31}},
  "ambient": {{"sky": "#74768a", "ground": "#566258"}},
  "lights": [{{"position": [-16, 19, -9], "color": "#fff0d4", "intensity": 0.5}},
             {{"direction": [0.1, 0.55, 1], "intensity": 0.5, "shadow": false}}],
  "shadows": {},
  "table": {{"shape": "plane", "size": 44, "texture": "{}", "material": "unlit"}},
  "objects": [
    {{"model": "{}",
     "material": {}}}
  ]
}}
)",
                     look.shadows, MahjongSet::felt_name, MahjongSet::tiles_name, look.tiles);
}

}  // namespace hariko::demo
