#include <fmt/core.h>

#include "cli/demo/demo.h"
#include "cli/demo/forest_art.h"
#include "cli/thread_pool.h"
#include "gl/renderer.h"
#include "io/error.h"
#include "io/impostor_files.h"
#include "scene/scene_document.h"

namespace hariko::demo {
namespace {

constexpr std::string_view forest_document = R"({
  "version": 1,
  "size": [960, 720],
  "samples": 1,
  "supersample": 2,
  "camera": {"position": [9, 15, 34], "target": [-1.5, 0, 5], "fov": 38},
  "ambient": {"sky": "#a9bcd8", "ground": "#74806a"},
  "lights": [{"direction": [-0.55, 0.8, 0.55], "color": "#fff0d0", "intensity": 0.95}],
  "shadows": {"color": "#12403c99", "size": 2048},
  "table": {"shape": "plane", "size": [192, 192], "position": [0, 0, -68], "texture": "meadow.png"},
  "objects": [
    {"impostor": "tree", "model": "tree.glb", "position": [-48, 0, -40],
     "scatter": {"count": 240, "size": [82, 116], "scale": [0.7, 1.2], "seed": 3}},
    {"impostor": "tree", "model": "tree.glb", "position": [18.5, 0, -47],
     "scatter": {"count": 72, "size": [24, 116], "scale": [0.7, 1.15], "seed": 5}},
    {"impostor": "toadstool", "position": [0, 0, -38],
     "scatter": {"count": 168, "size": [8, 116], "scale": [0.8, 1.2], "turn": 20}}
  ]
}
)";

/// Exports the model and its impostor, and hands both to `reader` under the same names.
ImpostorPlan bake(const std::string& name, io::OwnedModel model, const ImpostorOptions& options,
                  Folder& folder, scene::ObjectReader& reader) {
  const ParallelFor parallel = cli::thread_pool();
  const auto add = [&](const std::string& file, std::string_view bytes) {
    folder.add(name + "/" + file, bytes);
  };
  const std::string clip = model.clip_label(options.clip);
  ImpostorBaker baker = io::require(ImpostorBaker::create(model.model, options, parallel), name);
  const auto page_of = [&](int frame) {
    const ImpostorPage page = io::require(baker.bake(frame), name);
    io::write_impostor_page(baker.plan(), frame, page, {}, parallel, add);
    return page;
  };
  reader.provide(name, scene::ImpostorSheet(baker.plan(), page_of), clip);
  add("impostor.json", io::encode_impostor_description({baker.plan(), clip}));
  folder.add(name + ".glb", io::encode_glb(model.model));
  reader.provide(name + ".glb", std::move(model));
  return baker.plan();
}

std::size_t triangles_of(const Model& model) {
  PosedModel posed;
  io::require(posed.pose(model), "the demo");
  return posed.indices().size() / 3;
}

}  // namespace

Exhibit impostor_exhibit(Folder& folder) {
  constexpr std::size_t card_triangles = 6;
  const io::OwnedModel tree = leafy_tree();
  const io::OwnedModel walker = toadstool();
  scene::ObjectReader reader;
  const ImpostorPlan tree_plan = bake("tree", tree, {.layout = ViewLayout::hemi}, folder, reader);
  bake("toadstool", walker, {.layout = ViewLayout::hemi, .clip = 0}, folder, reader);
  io::Image ground = meadow();
  folder.add("meadow.png", io::encode_png(ground.view()));
  reader.provide("meadow.png", std::move(ground));
  folder.add("forest.json", forest_document);

  const scene::SceneDocument forest(io::Json::parse(forest_document, "forest.json"), std::move(reader));
  std::size_t instances = 0;
  std::size_t as_meshes = 0;
  std::size_t drawn = 0;
  for (const scene::Object& object : forest.scene.objects) {
    const std::size_t cards = object.crowd ? object.crowd->instances.size() : 0;
    instances += cards;
    as_meshes += cards == 0
                     ? 0
                     : cards * triangles_of(object.crowd->sheet->plan.frames > 1 ? walker.model : tree.model);
    drawn += cards * card_triangles + object.geometry->indices.size() / 3;
  }
  return {
      gl::draw_scene(forest.scene),
      fmt::format("{} trees and walkers in {} triangles, near ones as meshes, where all as meshes take {}; a "
                  "tree's card shades {:.0f}% fewer pixels than a quad",
                  instances, drawn, as_meshes, 100 * (1 - tree_plan.card.area()))};
}

}  // namespace hariko::demo
