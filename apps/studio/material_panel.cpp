#include "studio/material_panel.h"

#include <fmt/format.h>

#include <algorithm>

#include "io/color_text.h"
#include "io/json.h"
#include "io/output_files.h"
#include "material/linear_color.h"
#include "studio/widgets.h"

namespace hariko::studio {
namespace {

using material::Material;

/// "table_fade" gives "Table fade".
std::string label_of(std::string name) {
  std::ranges::replace(name, '_', ' ');
  name[0] = static_cast<char>(std::toupper(name[0]));
  return name;
}

Color color_of(const material::Value& value) {
  return material::encoded({value[0], value[1], value[2], value[3]});
}

bool show_parameter(const material::Parameter& parameter, material::Value& value) {
  bool changed = false;
  const char* id = parameter.name.c_str();
  ImGui::PushID(id);
  begin_row(label_of(parameter.name).c_str());
  explain(parameter.description.c_str());
  if (Color color = color_of(value); parameter.is_color() && swatch(id, color)) {
    const Vec4 linear = material::linear(color);
    value = {linear.x, linear.y, linear.z, linear.w};
    changed = true;
  }
  const float each = (ImGui::GetContentRegionAvail().x + 2) / parameter.components - 2;
  const bool is_wide = parameter.low >= 0 && parameter.high > 20;
  for (int i = 0; i < parameter.components && !parameter.is_color(); ++i) {
    if (i > 0) {
      ImGui::SameLine(0, 2);
    }
    changed |= bar(std::to_string(i).c_str(), value[i], parameter.low, parameter.high, "%.3f", is_wide, each);
  }
  ImGui::PopID();
  return changed;
}

void show_layer(material::Layer& layer, bool& is_edited, FileDialog& files) {
  const material::Effect& effect = *layer.effect;
  for (std::size_t i = 0; i < effect.parameters.size(); ++i) {
    is_edited |= show_parameter(effect.parameters[i], layer.values[i]);
  }
  for (std::size_t i = 0; i < effect.textures.size(); ++i) {
    const material::TextureSlot& slot = effect.textures[i];
    ImGui::PushID(&slot);
    begin_row(label_of(slot.name).c_str());
    explain(slot.description.c_str());
    const int action =
        layer.pictures[i].image ? buttons({"Replace", "Remove"}) : buttons({"Choose an image"});
    ImGui::PopID();
    if (action == 0) {
      files.ask(
          {label_of(slot.name), image_extensions, "", [&layer, &slot, &is_edited](const std::string& file) {
             layer.set(slot.name, std::make_shared<const io::Image>(io::read_image(file)));
             is_edited = true;
           }});
    } else if (action == 1) {
      layer.pictures[i] = {};
      is_edited = true;
    }
  }
}

template <class Goes>
Material without(const Material& material, Goes goes) {
  Material rest;
  for (const material::Layer& layer : material.layers()) {
    if (!goes(*layer.effect)) {
      rest[*layer.effect] = layer;
    }
  }
  return rest;
}

std::string material_json(const Material& material, const std::string& file, int index,
                          io::OutputFiles& files) {
  std::vector<std::string> layers;
  for (const material::Layer& layer : material.layers()) {
    const material::Effect& effect = *layer.effect;
    std::string text = fmt::format(R"({{"effect": "{}")", effect.name);
    for (std::size_t i = 0; i < effect.parameters.size(); ++i) {
      const material::Parameter& parameter = effect.parameters[i];
      const std::string numbers =
          fmt::format("{}", fmt::join(std::span(layer.values[i]).first(parameter.components), ", "));
      text += fmt::format(R"(, "{}": {})", parameter.name,
                          parameter.is_color() ? io::json_string(io::color_text(color_of(layer.values[i])))
                          : parameter.components == 1 ? numbers
                                                      : "[" + numbers + "]");
    }
    for (std::size_t i = 0; i < effect.textures.size(); ++i) {
      if (const auto& image = layer.pictures[i].image) {
        const std::string& slot = effect.textures[i].name;
        const std::string beside = fmt::format("{}.{}.{}_{}.png", file, index, effect.name, slot);
        files.add(beside, io::encode_png(image->view()));
        text += fmt::format(R"(, "{}": {})", slot, io::json_string(file_name(beside)));
      }
    }
    layers.push_back(text + "}");
  }
  return fmt::format("[{}]", fmt::join(layers, ",\n      "));
}

std::string light_json(const scene::Light& light) {
  const Vec4 at = light.position;
  const float intensity = std::max({light.color.x, light.color.y, light.color.z, 1e-6F});
  const Vec3 hue = light.color / intensity;
  return fmt::format(
      R"({{"position": [{}, {}, {}, {}], "color": "{}", "intensity": {}, "range": {}, "shadow": {}}})", at.x,
      at.y, at.z, at.w, io::color_text(color_of({hue.x, hue.y, hue.z, 1})), intensity, light.range,
      light.casts_shadow);
}

}  // namespace

void show_material(Material& material, bool& is_edited, FileDialog& files) {
  for (const material::Effect* effect : material.effects()) {
    ImGui::PushID(effect);
    section(label_of(effect->name).c_str());
    explain(effect->description.c_str());
    ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - 26);
    ImGui::PushStyleColor(ImGuiCol_Button, 0);
    ImGui::PushStyleColor(ImGuiCol_Text, tone::dim);
    const bool removes = ImGui::SmallButton(ICON_CLOSE);
    ImGui::PopStyleColor(2);
    if (removes) {
      material = without(material, [&](const material::Effect& other) { return &other == effect; });
      is_edited = true;
    } else {
      show_layer(material[*effect], is_edited, files);
    }
    ImGui::PopID();
  }
  ImGui::SetNextItemWidth(-FLT_MIN);
  if (!ImGui::BeginCombo("##add", "Add an effect", ImGuiComboFlags_HeightLarge)) {
    return;
  }
  for (const material::Effect& effect : material::built_in_effects()) {
    if (ImGui::Selectable(label_of(effect.name).c_str())) {
      // One lighting model takes another's place.
      material = without(material, [&](const material::Effect& other) {
        return &other != &effect && (other.state & effect.state & material::lighting) != 0;
      });
      material[effect];
      is_edited = true;
    }
    explain(effect.description.c_str());
  }
  ImGui::EndCombo();
}

void write_look(std::span<const Material* const> materials, const scene::Scene& lit, const std::string& file,
                io::OutputFiles& files) {
  std::vector<std::string> balls;
  for (const Material* material : materials) {
    const auto index = static_cast<int>(balls.size());
    balls.push_back(fmt::format(
        R"({{"shape": "sphere", "radius": 0.66, "segments": 96, "position": [{}, 0.68, 0], "material": {}}})",
        1.5 * index, material_json(*material, file, index, files)));
  }
  std::vector<std::string> lights(lit.lights.size());
  std::ranges::transform(lit.lights, lights.begin(), light_json);
  constexpr std::array modes = {"auto", "mask", "direct", "off"};
  const scene::Shadows& shadows = lit.shadows;
  const auto ambient = [](Vec3 light) { return io::color_text(color_of({light.x, light.y, light.z, 1})); };
  files.add(file, fmt::format(R"({{
  "version": 1,
  "ambient": {{"sky": "{}", "ground": "{}"}},
  "lights": [{}],
  "shadows": {{"mode": "{}", "color": "{}", "fade": {}, "softness": {}}},
  "table": {{"color": "#4f5a78"}},
  "objects": [
    {}
  ]
}}
)",
                              ambient(lit.sky), ambient(lit.ground), fmt::join(lights, ",\n    "),
                              modes[static_cast<int>(shadows.mode)], io::color_text(shadows.color),
                              shadows.fade, shadows.softness, fmt::join(balls, ",\n    ")));
}

}  // namespace hariko::studio
