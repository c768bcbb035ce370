// A material: effects, applied in order, with values for their parameters.
#pragma once

#include <initializer_list>
#include <memory>
#include <string_view>
#include <vector>

#include "hariko/model.h"
#include "io/image_file.h"
#include "material/effect.h"

namespace hariko::material {

/// V = 0 is the image's bottom row.
struct Picture {
  std::shared_ptr<const io::Image> image;
  TextureWrap wrap_u = TextureWrap::repeat;
  TextureWrap wrap_v = TextureWrap::repeat;
};

/// One effect in a material. The setters throw std::invalid_argument for an unknown name, listing the
/// valid ones, and for a value of the wrong kind or out of range.
struct Layer {
  const Effect* effect = nullptr;
  /// In the order of the effect's parameters and texture slots.
  std::vector<Value> values;
  std::vector<Picture> pictures;

  /// A colour's numbers are linear.
  Layer& set(std::string_view parameter, std::span<const float> numbers);
  Layer& set(std::string_view parameter, std::initializer_list<float> numbers);
  Layer& set(std::string_view parameter, float number);
  Layer& set(std::string_view parameter, Color color);
  /// Wraps as the slot declares.
  Layer& set(std::string_view slot, std::shared_ptr<const io::Image> image);
  Layer& set(std::string_view slot, Picture picture);

  const Value& get(std::string_view parameter) const;
  bool has_slot(std::string_view name) const;
};

class Material {
 public:
  /// White, with diffuse lighting.
  Material() = default;
  Material(std::initializer_list<std::string_view> effects);

  /// The effect's layer, which is added last if the material lacks it. The reference lasts until the
  /// next addition. Throws std::invalid_argument for an unknown name or a second lighting model.
  Layer& operator[](std::string_view effect);
  /// The same for an effect of your own, which must outlive the material and whatever draws it.
  Layer& operator[](const Effect& effect);

  const std::vector<Layer>& layers() const { return layers_; }
  /// Materials with the same list share a shader.
  std::vector<const Effect*> effects() const;
  /// Whether any effect asks for any of these bits of State.
  bool has(unsigned state) const;
  /// The furthest that it moves a vertex: infinite if an effect does not say.
  float displacement() const;

  /// With `diffuse` added, unless there is a lighting model.
  Material lit() const;
  /// Only what changes the shadow, so that most materials share one caster shader.
  Material caster() const;

 private:
  std::vector<Layer> layers_;
};

}  // namespace hariko::material
