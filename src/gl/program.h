// A linked pair of shaders, and its uniforms.
#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>

#include "gl/texture.h"

namespace hariko::gl {

class Program {
 public:
  Program() = default;
  /// `source` holds both stages, and the fragment stage is compiled with HK_FRAGMENT defined. It comes
  /// after the version line and the prelude, and may include any file under shaders/. Throws Error with
  /// the driver's log.
  explicit Program(std::string_view source);

  /// The setters need the program in use. They ignore a uniform that it does not have.
  void use() const;
  void set(std::string_view name, int value);
  void set(std::string_view name, float value);
  void set(std::string_view name, Vec2 value);
  void set(std::string_view name, Vec3 value);
  void set(std::string_view name, Vec4 value);
  /// A float, vec2, vec3 or vec4, by the number of components.
  void set(std::string_view name, std::span<const float> components);
  void set(std::string_view name, std::span<const Vec4> values);
  void set(std::string_view name, const Mat4& value);
  /// Each name gets a texture unit of its own, from 1 up. Unit 0 is left for uploads.
  void set(std::string_view name, const Texture& texture);

 private:
  struct Uniform {
    int location = -1;
    int texture_unit = 0;
  };

  Uniform& uniform(std::string_view name);

  Handle handle_;
  std::map<std::string, Uniform, std::less<>> uniforms_;
  int texture_units_ = 0;
};

}  // namespace hariko::gl
