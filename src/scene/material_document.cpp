#include "scene/material_document.h"

#include <stdexcept>

#include "io/color_text.h"
#include "io/text.h"

namespace hariko::scene {
namespace {

/// Runs `change`, and reports what the material refuses as a fault of the field `where`.
template <class Change>
decltype(auto) blaming(const io::Json& where, Change change) {
  try {
    return change();
  } catch (const std::invalid_argument& error) {
    where.fail(error.what());
  }
}

/// Text that is no colour gives none, so that the layer says what the parameter takes.
std::vector<float> numbers_of(const io::Json& value) {
  std::vector<float> numbers;
  if (value.is_array()) {
    for (const io::Json& element : value.elements()) {
      numbers.push_back(static_cast<float>(element.number()));
    }
  } else if (value.is_boolean()) {
    numbers.push_back(value.boolean() ? 1 : 0);
  } else if (value.is_number()) {
    numbers.push_back(static_cast<float>(value.number()));
  }
  return numbers;
}

void read_parameter(const std::string& name, const io::Json& value, const ImageSource& images,
                    material::Layer& layer) {
  if (layer.has_slot(name)) {
    layer.set(name, images(value));
  } else if (const auto color = value.is_text() ? io::parse_color(value.text()) : std::nullopt) {
    layer.set(name, *color);
  } else {
    layer.set(name, numbers_of(value));
  }
}

void read_effect(const io::Json& entry, const ImageSource& images, material::Material& material) {
  if (entry.is_object() && !entry.find("effect")) {
    entry.fail(R"(an effect with parameters is written like {"effect": "toon", "steps": 2})");
  }
  const io::Json name = entry.is_object() ? entry.field("effect") : entry;
  material::Layer& layer = *blaming(name, [&] { return &material[name.text()]; });
  if (!entry.is_object()) {
    return;
  }
  for (const std::string& key : entry.keys()) {
    const std::optional<io::Json> value = entry.find(key);
    if (value && !io::same_name(key, "effect")) {
      blaming(*value, [&] { read_parameter(key, *value, images, layer); });
    }
  }
}

}  // namespace

void read_material(const io::Json& description, const ImageSource& images, material::Material& material) {
  for (const io::Json& entry : description.is_array() ? description.elements() : std::vector{description}) {
    read_effect(entry, images, material);
  }
}

}  // namespace hariko::scene
