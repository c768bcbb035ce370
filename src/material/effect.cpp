#include "material/effect.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <locale>
#include <sstream>
#include <stdexcept>

#include "io/color_text.h"
#include "io/text.h"
#include "material/linear_color.h"
#include "material/shader_source.h"

namespace hariko::material {
namespace {

/// One line of declarations: words, then a description after the first colon.
class Declaration {
 public:
  explicit Declaration(std::string_view line) : line_(line) {
    const std::size_t colon = std::min(line.find(": "), line.size());
    description = line.substr(std::min(colon + 2, line.size()));
    std::string head(line.substr(0, colon));
    const auto is_punctuation = [](char c) { return std::string_view("/;[],").find(c) != std::string::npos; };
    std::ranges::replace_if(head, is_punctuation, ' ');
    words_.imbue(std::locale::classic());
    words_.str(head);
  }

  /// Empty at the end.
  std::string word() {
    std::string next;
    words_ >> next;
    return next;
  }

  float number() {
    float next = 0;
    expect(static_cast<bool>(words_ >> next), "a number");
    return next;
  }

  std::size_t choice(std::span<const std::string_view> names, std::string_view chosen) const {
    const auto found = std::ranges::find(names, chosen);
    expect(found != names.end(), fmt::format("one of {}", fmt::join(names, ", ")));
    return found - names.begin();
  }

  void expect(bool holds, std::string_view wanted) const {
    if (!holds) {
      throw std::invalid_argument(fmt::format("expected {} in the declaration \"{}\"", wanted, line_));
    }
  }

  std::string description;

 private:
  std::string_view line_;
  std::istringstream words_;
};

void read_state(Declaration& line, Effect& effect) {
  for (std::string word = line.word(); !word.empty(); word = line.word()) {
    effect.state |= 1U << line.choice(state_names, word);
  }
}

TextureSlot read_texture(Declaration& line) {
  constexpr std::string_view kinds[] = {"color", "data"};
  constexpr std::string_view wraps[] = {"repeat", "clamp"};
  TextureSlot slot{line.word(), line.description};
  slot.is_color = line.choice(kinds, line.word()) == 0;
  slot.repeats = line.choice(wraps, line.word()) == 0;
  return slot;
}

void read_default(Declaration& line, Parameter& parameter) {
  if (parameter.is_color()) {
    parameter.initial_text = line.word();
    const std::optional<Color> color = io::parse_color(parameter.initial_text);
    line.expect(color.has_value(), "a colour");
    const Vec4 value = linear(*color);
    parameter.initial = {value.x, value.y, value.z, value.w};
    return;
  }
  const std::span used = std::span(parameter.initial).first(parameter.components);
  std::ranges::generate(used, [&] { return line.number(); });
  const std::string list = fmt::format("{}", fmt::join(used, ", "));
  parameter.initial_text = used.size() == 1 ? list : "[" + list + "]";
  parameter.low = line.number();
  parameter.high = line.number();
}

void read_field(Declaration& line, std::string_view type, Effect& effect) {
  constexpr std::string_view types[] = {"float", "vec2", "vec3", "vec4"};
  Parameter parameter{line.word(), line.description, static_cast<int>(line.choice(types, type)) + 1};
  for (TextureSlot& slot : effect.textures) {
    if (parameter.name == "has_" + slot.name) {
      slot.has_flag = true;
      return;
    }
  }
  read_default(line, parameter);
  effect.parameters.push_back(std::move(parameter));
}

std::vector<Effect> parse_built_in_effects() {
  std::vector<Effect> effects;
  for (const ShaderFile& file : shader_files()) {
    if (file.name.starts_with("effects/")) {
      effects.push_back(parse_effect(file.text));
    }
  }
  return effects;
}

}  // namespace

Effect parse_effect(std::string_view source) {
  Effect effect;
  bool in_struct = false;
  for (std::string_view rest = source; !rest.empty();) {
    Declaration line(take_line(rest));
    const std::string first = line.word();
    if (first == "@effect") {
      effect.name = line.word();
      effect.description = line.description;
    } else if (first == "@state") {
      read_state(line, effect);
    } else if (first == "@moves") {
      effect.moves = line.word();
    } else if (first == "@texture") {
      effect.textures.push_back(read_texture(line));
    } else if (first == "struct" || first == "}") {
      in_struct = line.word() == "hk_" + effect.name + "_params";
    } else if (in_struct && !first.empty()) {
      read_field(line, first, effect);
    }
  }
  if (effect.name.empty()) {
    throw std::invalid_argument("an effect starts with \"// @effect NAME: description\"");
  }
  const auto has_stage = [&](std::string_view stage) {
    return source.find(fmt::format(" hk_{}_{}(", effect.name, stage)) != std::string_view::npos;
  };
  effect.source = source;
  effect.has_vertex_stage = has_stage("vertex");
  effect.has_surface_stage = has_stage("surface");
  effect.has_light_stage = has_stage("light");
  return effect;
}

std::span<const Effect> built_in_effects() {
  static const std::vector<Effect> effects = parse_built_in_effects();
  return effects;
}

const Effect& find_effect(std::string_view name) {
  std::vector<std::string_view> names;
  for (const Effect& effect : built_in_effects()) {
    if (io::same_name(effect.name, name)) {
      return effect;
    }
    names.push_back(effect.name);
  }
  throw std::invalid_argument(
      fmt::format("unknown material {:?}; the valid ones are: {}", name, fmt::join(names, ", ")));
}

}  // namespace hariko::material
