// A mahjong table in mid-game, for the demo, the gallery and the shadow benchmark.
#pragma once

#include <string>
#include <string_view>

#include "scene/scene_document.h"

namespace hariko::demo {

inline constexpr int mahjong_tile_count = 136;

/// How the tiles and shadows are drawn, as the JSON of a scene's "material" and "shadows".
struct MahjongLook {
  std::string_view tiles = R"([{"effect": "toon", "dark": "#6f6c94", "softness": 0.05},
                  {"effect": "table_fade", "color": "#8fa396", "height": 0.55},
                  {"effect": "outline", "color": "#33241c", "width": 1.1}])";
  std::string_view shadows = R"({"color": "#02121ae0", "fade": 0.16, "softness": 0.06})";
};

/// The files that the scene names.
struct MahjongSet {
  static constexpr const char* tiles_name = "mahjong.glb";
  static constexpr const char* felt_name = "felt.png";

  MahjongSet();
  /// The scene of `mahjong_document`, made without touching a file.
  scene::SceneDocument document(const MahjongLook& look = {}) const;
  scene::Scene scene(const MahjongLook& look = {}) const { return document(look).scene; }

  io::OwnedModel tiles;
  io::Image felt;
};

std::string mahjong_document(const MahjongLook& look = {});

}  // namespace hariko::demo
