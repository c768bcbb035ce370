#include "material/material.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>

#include "io/text.h"
#include "material/linear_color.h"

namespace hariko::material {
namespace {

template <class... Arguments>
[[noreturn]] void refuse(fmt::format_string<Arguments...> cause, Arguments&&... arguments) {
  throw std::invalid_argument(fmt::format(cause, std::forward<Arguments>(arguments)...));
}

/// The list's size when the name is absent.
template <class Named>
std::size_t position_of(const std::vector<Named>& list, std::string_view name) {
  return std::ranges::find_if(list, [&](const Named& entry) { return io::same_name(entry.name, name); }) -
         list.begin();
}

[[noreturn]] void refuse_name(const Effect& effect, std::string_view name) {
  std::vector<std::string> names;
  names.reserve(effect.parameters.size() + effect.textures.size());
  for (const Parameter& parameter : effect.parameters) {
    names.push_back(parameter.name);
  }
  for (const TextureSlot& slot : effect.textures) {
    names.push_back(slot.name + " (a picture)");
  }
  if (names.empty()) {
    refuse("unknown parameter {:?}: {} has none", name, effect.name);
  }
  refuse("unknown parameter {:?} of {}; the valid ones are: {}", name, effect.name, fmt::join(names, ", "));
}

template <class Named>
std::size_t known_position(const Effect& effect, const std::vector<Named>& list, std::string_view name) {
  const std::size_t position = position_of(list, name);
  if (position == list.size()) {
    refuse_name(effect, name);
  }
  return position;
}

float displacement_of(const Layer& layer) {
  const Effect& effect = *layer.effect;
  if (!effect.moves_vertices()) {
    return 0;
  }
  const std::size_t bound = position_of(effect.parameters, effect.moves);
  return bound < layer.values.size() ? std::abs(layer.values[bound][0])
                                     : std::numeric_limits<float>::infinity();
}

}  // namespace

Layer& Layer::set(std::string_view parameter, std::span<const float> numbers) {
  const std::size_t position = known_position(*effect, effect->parameters, parameter);
  const Parameter& declared = effect->parameters[position];
  if (std::ssize(numbers) != declared.components) {
    constexpr std::string_view kinds[] = {"a number", "2 numbers", "3 numbers", "a colour"};
    refuse("{} takes {}, such as {}", declared.name, kinds[declared.components - 1], declared.initial_text);
  }
  for (const float number : numbers) {
    if (!(number >= declared.low && number <= declared.high)) {
      refuse("{} must be from {} to {}, not {}", declared.name, declared.low, declared.high, number);
    }
  }
  std::ranges::copy(numbers, values[position].begin());
  return *this;
}

Layer& Layer::set(std::string_view parameter, std::initializer_list<float> numbers) {
  return set(parameter, std::span(numbers.begin(), numbers.end()));
}

Layer& Layer::set(std::string_view parameter, float number) {
  return set(parameter, std::span(&number, 1));
}

Layer& Layer::set(std::string_view parameter, Color color) {
  const Vec4 value = linear(color);
  return set(parameter, Value{value.x, value.y, value.z, value.w});
}

Layer& Layer::set(std::string_view slot, std::shared_ptr<const io::Image> image) {
  const bool repeats = effect->textures[known_position(*effect, effect->textures, slot)].repeats;
  const TextureWrap wrap = repeats ? TextureWrap::repeat : TextureWrap::clamp;
  return set(slot, Picture{std::move(image), wrap, wrap});
}

Layer& Layer::set(std::string_view slot, Picture picture) {
  pictures[known_position(*effect, effect->textures, slot)] = std::move(picture);
  return *this;
}

const Value& Layer::get(std::string_view parameter) const {
  return values[known_position(*effect, effect->parameters, parameter)];
}

bool Layer::has_slot(std::string_view name) const {
  return position_of(effect->textures, name) < effect->textures.size();
}

Material::Material(std::initializer_list<std::string_view> effects) {
  for (const std::string_view name : effects) {
    (*this)[name];
  }
}

Layer& Material::operator[](std::string_view effect) {
  return (*this)[find_effect(effect)];
}

Layer& Material::operator[](const Effect& effect) {
  for (Layer& layer : layers_) {
    if (layer.effect == &effect) {
      return layer;
    }
    if ((layer.effect->state & effect.state & lighting) != 0) {
      refuse("{} and {} are both lighting models, and a material takes one", layer.effect->name, effect.name);
    }
  }
  Layer layer{&effect, {}, std::vector<Picture>(effect.textures.size())};
  for (const Parameter& parameter : effect.parameters) {
    layer.values.push_back(parameter.initial);
  }
  return layers_.emplace_back(std::move(layer));
}

std::vector<const Effect*> Material::effects() const {
  std::vector<const Effect*> list(layers_.size());
  std::ranges::transform(layers_, list.begin(), &Layer::effect);
  return list;
}

bool Material::has(unsigned state) const {
  return std::ranges::any_of(layers_, [&](const Layer& layer) { return (layer.effect->state & state) != 0; });
}

float Material::displacement() const {
  float sum = 0;
  for (const Layer& layer : layers_) {
    sum += displacement_of(layer);
  }
  return sum;
}

Material Material::lit() const {
  Material copy = *this;
  if (!has(lighting)) {
    copy["diffuse"];
  }
  return copy;
}

Material Material::caster() const {
  if (has(blend | discards)) {
    return *this;
  }
  Material shape;
  std::ranges::copy_if(layers_, std::back_inserter(shape.layers_),
                       [](const Layer& layer) { return displacement_of(layer) > 0; });
  return shape;
}

}  // namespace hariko::material
