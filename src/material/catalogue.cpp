#include "material/catalogue.h"

#include <fmt/format.h>

#include "io/json.h"
#include "material/compose.h"

namespace hariko::material {
namespace {

std::string naming(const Effect& effect, const std::string& name, const std::string& description) {
  return fmt::format(R"("name": "{}", "uniform": "{}", "description": {})", name, uniform_name(effect, name),
                     io::json_string(description));
}

std::string string_list(const auto& texts) {
  std::vector<std::string> quoted;
  quoted.reserve(texts.size());
  for (const std::string_view text : texts) {
    quoted.push_back(io::json_string(text));
  }
  return fmt::format("[{}]", fmt::join(quoted, ", "));
}

std::string effect_json(const Effect& effect) {
  constexpr std::string_view types[] = {"float", "vec2", "vec3", "color"};
  std::vector<std::string_view> state;
  for (std::size_t bit = 0; bit < state_names.size(); ++bit) {
    if ((effect.state >> bit & 1) != 0) {
      state.push_back(state_names[bit]);
    }
  }
  std::vector<std::string> parameters;
  for (const Parameter& parameter : effect.parameters) {
    const std::span initial = std::span(parameter.initial).first(parameter.components);
    parameters.push_back(fmt::format(R"({}{{{}, "type": "{}", "default": [{}], "min": {}, "max": {}}})",
                                     "\n    ", naming(effect, parameter.name, parameter.description),
                                     types[parameter.components - 1], fmt::join(initial, ", "), parameter.low,
                                     parameter.high));
  }
  std::vector<std::string> textures;
  for (const TextureSlot& slot : effect.textures) {
    const std::string flag =
        slot.has_flag ? io::json_string(uniform_name(effect, "has_" + slot.name)) : "null";
    textures.push_back(fmt::format(R"({}{{{}, "srgb": {}, "repeat": {}, "flag": {}}})", "\n    ",
                                   naming(effect, slot.name, slot.description), slot.is_color, slot.repeats,
                                   flag));
  }
  const std::string moves =
      effect.moves_vertices() ? io::json_string(uniform_name(effect, effect.moves)) : "null";
  return fmt::format(
      R"({{"name": "{}", "description": {}, "state": {}, "parameters": [{}], "textures": [{}],{}}})",
      effect.name, io::json_string(effect.description), string_list(state), fmt::join(parameters, ","),
      fmt::join(textures, ","),
      fmt::format("\n    \"moves\": {}, \"pieces\": {}", moves, string_list(pieces_of(effect))));
}

std::string document(const std::vector<std::string>& effects) {
  return fmt::format("{{\"version\": 1, \"effects\": [\n  {}\n], \"joints\": {}}}\n",
                     fmt::join(effects, ",\n  "), string_list(joints));
}

}  // namespace

std::string catalogue_json() {
  std::vector<std::string> effects;
  for (const Effect& effect : built_in_effects()) {
    effects.push_back(effect_json(effect));
  }
  return document(effects);
}

std::string catalogue_json(const Material& material) {
  std::vector<std::string> effects;
  for (const Layer& layer : material.layers()) {
    effects.push_back(effect_json(*layer.effect));
  }
  return document(effects);
}

}  // namespace hariko::material
