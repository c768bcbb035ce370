#include "cli/gallery/samples.h"

#include <fmt/core.h>

namespace hariko::gallery {
namespace {

constexpr std::string_view knot = R"("model": "knot.glb", "position": [0, 0.74, 0], "color": "#ff7f5c")";
constexpr std::string_view white_knot = R"("model": "knot.glb", "position": [0, 0.74, 0])";
constexpr std::string_view blue_knot = R"("model": "knot.glb", "position": [0, 0.74, 0], "color": "#4cb8ff")";
constexpr std::string_view dark_knot = R"("model": "knot.glb", "position": [0, 0.74, 0], "color": "#2c2a5e")";
constexpr std::string_view rainbow = R"("model": "rainbow.glb", "position": [0, 0.74, 0])";
constexpr std::string_view ball =
    R"("shape": "sphere", "radius": 0.66, "segments": 96, "position": [0, 0.68, 0])";
constexpr std::string_view small_ball =
    R"("shape": "sphere", "radius": 0.52, "segments": 200, "position": [0, 0.72, 0])";
constexpr std::string_view cube =
    R"("shape": "box", "size": 1, "bevel": 0.08, "position": [0, 0.5, 0], "rotation": [0, -20, 0])";
constexpr std::string_view pane = R"("shape": "quad", "size": 1.35, "position": [0, 0.7, 0])";
constexpr std::string_view pool =
    R"("shape": "plane", "size": 1.5, "segments": 64, "position": [0, 0.55, 0], "rotation": [14, 0, 0])";
constexpr std::string_view cloth =
    R"("shape": "quad", "size": [1.5, 1.1], "segments": 64, "position": [0, 0.85, 0])";
constexpr std::string_view card =
    R"("shape": "quad", "size": 0.84, "position": [-0.38, 0.43, 0.2], "rotation": [0, 12, 0])";
constexpr std::string_view pole =
    R"({"shape": "cylinder", "radius": 0.025, "height": 1.5, "position": [-0.76, 0.75, 0], "color": "#8a6a48"})";
constexpr std::string_view behind =
    R"({"shape": "cone", "radius": 0.3, "height": 1.1, "position": [-0.1, 0.55, -0.75], "color": "#ffc93c"})";

constexpr Sample all[] = {
    {"texture", R"({"effect": "texture", "map": "crate.png"})", cube},
    {"vertex_color", R"("vertex_color")", rainbow},
    {"unlit", R"("unlit")", knot},
    {"diffuse", R"({"effect": "diffuse", "gloss": 0.6})", knot},
    {"toon", R"({"effect": "toon", "highlight": 0.45})", knot},
    {"outline", R"(["toon", {"effect": "outline", "width": 2.5}])", knot},
    {"rim", R"("rim")", dark_knot},
    {"table_fade",
     R"([{"effect": "texture", "color": "#ffd98a"}, "toon", {"effect": "table_fade", "color": "#3c4660", "height": 0.8}])",
     cube},
    {"two_sided", R"({"effect": "two_sided", "front": "sun.png", "back": "moon.png"})", card,
     R"({"shape": "quad", "size": 0.84, "position": [0.47, 0.43, -0.1], "rotation": [0, 170, 0],
         "material": {"effect": "two_sided", "front": "sun.png", "back": "moon.png"}})"},
    {"double_sided", R"([{"effect": "texture", "map": "sun.png"}, "double_sided"])", card,
     R"({"shape": "quad", "size": 0.84, "position": [0.47, 0.43, -0.1], "rotation": [0, 170, 0],
         "texture": "sun.png", "material": "double_sided"})"},
    {"alpha_mask", R"([{"effect": "texture", "map": "leaf.png"}, "alpha_mask"])", pane},
    {"alpha_blend", R"([{"effect": "texture", "map": "leaf.png", "color": "#ffffff90"}, "alpha_blend"])",
     pane, behind},
    {"transparent",
     R"([{"effect": "transparent", "opacity": 0.3, "edge": 1}, {"effect": "diffuse", "gloss": 0.9}])",
     blue_knot, behind},
    {"ghost", R"(["ghost", "rim"])", blue_knot, behind},
    {"cutout", R"("cutout")", R"("shape": "sphere", "radius": 0.36, "position": [0.42, 0.86, 0.55])",
     R"({"shape": "box", "bevel": 0.03, "position": [0, 0.5, 0], "rotation": [0, -20, 0], "texture": "crate.png"})"},
    {"ice", R"("ice")", cube, behind},
    {"stained_glass", R"("stained_glass")", pane},
    {"water", R"("water")", pool},
    {"wave", R"([{"effect": "texture", "map": "flag.png"}, "double_sided", "wave"])", cloth, pole},
    {"terrain",
     R"({"effect": "terrain", "levels": [0.04, 0.42], "slope": 52, "middle": "grain.png", "steep": "grain.png"})",
     R"("model": "hills.glb", "scale": 1.05, "position": [0, 0, -0.25])"},
    {"rings", R"([{"effect": "texture", "color": "#171c38"}, "rings"])", pool},
    {"white_noise", R"({"effect": "white_noise", "scale": 96})", cube},
    {"block_noise", R"({"effect": "block_noise", "low": "#1d5c2e", "high": "#a6e05a"})", cube},
    {"value_noise", R"({"effect": "value_noise", "low": "#3a1668", "high": "#ffb0d8"})", ball},
    {"perlin_noise", R"({"effect": "perlin_noise", "low": "#001a4d", "high": "#6ff5ff"})", ball},
    {"fbm_noise", R"({"effect": "fbm_noise", "low": "#00249c", "high": "#ffffff"})", ball},
    {"liquid", R"("liquid")", small_ball},
    {"dissolve", R"({"effect": "dissolve", "amount": 0.4, "inside": "#303048"})", blue_knot},
    {"snow", R"("snow")", knot},
    {"points", R"([{"effect": "points", "size": 3}, "unlit"])", rainbow},
    {"spikes", R"([{"effect": "texture", "color": "#8a2fc4"}, "spikes"])", small_ball},
    {"toon_ramp", R"([{"effect": "toon", "ramp": "ramp.png"}, "outline"])", white_knot, "",
     "Toon shading with a ramp texture."},
    {"toon_dissolve_snow", R"(["toon", "snow", {"effect": "dissolve", "amount": 0.2, "inside": "#403030"}])",
     knot, "", "Toon, snow and dissolve as one material."},
    {"waves_on_water",
     R"(["water", {"effect": "wave", "pinned": 0, "amplitude": 0.05, "direction": [1, 0, 0.6]}])", pool, "",
     "Water with waves."},
};

}  // namespace

std::span<const Sample> samples() {
  return all;
}

std::string sample_document(const Sample& sample, int side) {
  return fmt::format(R"({{
    "size": [{0}, {0}], "samples": 1, "supersample": 3, "time": 0.3,
    "camera": {{"position": [1.1, 2.5, 3.7], "target": [0.03, 0.58, 0], "fov": 26}},
    "lights": [{{"direction": [-0.5, 1, 0.8], "intensity": 0.9}}],
    "shadows": {{"fade": 0.35, "softness": 0.07, "size": 512}},
    "table": {{"shape": "plane", "size": 40, "color": "#4f5a78"}},
    "objects": [{{{1}, "material": {2}}}{3}{4}]}})",
                     side, sample.subject, sample.material, sample.company.empty() ? "" : ", ",
                     sample.company);
}

}  // namespace hariko::gallery
