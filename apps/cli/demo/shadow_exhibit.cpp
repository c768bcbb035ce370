#include <fmt/core.h>

#include "cli/demo/demo.h"
#include "cli/demo/mahjong.h"
#include "gl/renderer.h"
#include "scene/baked_shadows.h"

namespace hariko::demo {

Exhibit shadow_exhibit(Folder& folder) {
  constexpr double megabyte = 1e6;
  constexpr double shadow_map_bytes = 2048 * 2048 * 4;
  constexpr float lift = 0.005F;
  const MahjongSet set;
  folder.add(MahjongSet::tiles_name, io::encode_glb(set.tiles.model));
  folder.add(MahjongSet::felt_name, io::encode_png(set.felt.view()));
  folder.add("mahjong.json", mahjong_document());

  const scene::Scene table = set.scene();
  const io::OwnedModel baked = scene::bake_shadows(table, lift, "mahjong.json");
  folder.add("mahjong-shadow.glb", io::encode_glb(baked.model));
  gl::require_context();
  gl::Renderer renderer;
  io::Image picture = renderer.picture(table);
  return {
      std::move(picture),
      fmt::format("{} tiles of {} triangles cast a {}-triangle mesh or a soft {:.1f} MB mask, where a "
                  "2048x2048 shadow map takes {:.1f} MB",
                  mahjong_tile_count, table.objects.front().geometry->indices.size() / 3 / mahjong_tile_count,
                  baked.model.nodes[0].primitives[0].indices.size() / 3,
                  renderer.shadow_mask_bytes() / megabyte, shadow_map_bytes / megabyte)};
}

}  // namespace hariko::demo
