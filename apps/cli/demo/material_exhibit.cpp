#include <fmt/core.h>

#include <set>

#include "cli/demo/demo.h"
#include "gl/renderer.h"
#include "scene/scene_document.h"

namespace hariko::demo {
namespace {

constexpr const char* still_life = R"({
  "version": 1,
  "size": [960, 720],
  "samples": 1,
  "supersample": 2,
  "time": 0.3,
  "camera": {"position": [0, 6.4, 8.4], "target": [0, 0.45, 0], "fov": 26.5},
  "ambient": {"sky": "#8d90a8", "ground": "#6c6484"},
  "lights": [{"direction": [-0.7, 1, 0.6], "intensity": 0.9}],
  "shadows": {"color": "#0b0630c0", "fade": 0.3, "softness": 0.06},
  "table": {"shape": "plane", "size": 30, "color": "#574a9c", "material": "unlit"},
  "objects": [
    {"shape": "cone", "radius": 0.8, "height": 1.1, "position": [-2.15, 0.85, -1.7], "color": "#2f9e62",
     "material": ["toon", {"effect": "snow", "amount": 0.36, "scale": 5}, "outline"]},
    {"shape": "cone", "radius": 0.58, "height": 0.9, "position": [-2.15, 1.5, -1.7], "color": "#2f9e62",
     "material": ["toon", {"effect": "snow", "amount": 0.47, "scale": 5}, "outline"]},
    {"shape": "cylinder", "radius": 0.16, "height": 0.4, "position": [-2.15, 0.2, -1.7], "color": "#8a5a34",
     "material": ["toon", "outline"]},
    {"shape": "cylinder", "radius": 0.92, "height": 0.05, "position": [0, 0.94, -1.9], "rotation": [78, 0, 0],
     "material": {"effect": "stained_glass", "scale": 3.4, "opacity": 0.9, "glow": 0.7, "lead_width": 0.035}},
    {"shape": "torus", "radius": 0.93, "tube": 0.07, "position": [0, 0.96, -1.87], "rotation": [78, 0, 0],
     "color": "#ffbe45", "material": [{"effect": "toon", "highlight": 0.6}, "outline"]},
    {"shape": "box", "size": 1.15, "bevel": 0.1, "position": [2.1, 0.58, -1.6], "rotation": [0, 24, 0],
     "material": {"effect": "ice", "opacity": 0.75}},
    {"shape": "sphere", "radius": 0.5, "segments": 160, "position": [-1.9, 0.4, 0.15], "scale": [1.1, 0.85, 1.1],
     "material": "liquid"},
    {"shape": "sphere", "radius": 0.62, "position": [0, 0.66, 0.15], "color": "#e9edf7",
     "material": [{"effect": "dissolve", "amount": 0.36, "inside": "#50302c", "scale": 2.6}, {"effect": "diffuse", "gloss": 0.6}]},
    {"shape": "sphere", "radius": 0.42, "segments": 200, "position": [1.9, 0.62, 0.2], "color": "#e8336f",
     "material": {"effect": "spikes", "height": 0.26, "scale": 6.5}},
    {"shape": "plane", "size": 1.5, "position": [1.0, 0.005, 1.75], "color": "#00000000", "shadow": false,
     "material": ["alpha_blend", "rings", "unlit"]},
    {"shape": "torus", "radius": 0.3, "tube": 0.14, "position": [1.0, 0.62, 1.75], "rotation": [62, -24, 0],
     "color": "#35d6ff", "material": [{"effect": "ghost", "opacity": 0.65}, "rim"]},
    {"shape": "torus", "radius": 0.6, "tube": 0.11, "position": [-0.95, 0.11, 1.75], "color": "#ff8a5c",
     "material": [{"effect": "toon", "highlight": 0.5}, "outline"]},
    {"shape": "cylinder", "radius": 0.6, "height": 0.14, "position": [-0.95, 0.07, 1.75],
     "material": {"effect": "water", "scale": 4}}
  ]
}
)";

}  // namespace

Exhibit material_exhibit(Folder& folder) {
  folder.add("material.json", still_life);
  const scene::SceneDocument document(io::Json::parse(still_life, "material.json"));
  std::set<const material::Effect*> used;
  for (const scene::Object& object : document.scene.objects) {
    for (const material::Layer& layer : object.material.layers()) {
      used.insert(layer.effect);
    }
  }
  return {gl::draw_scene(document.scene), fmt::format("{} of the {} effects, composed, with no texture file",
                                                      used.size(), material::built_in_effects().size())};
}

}  // namespace hariko::demo
