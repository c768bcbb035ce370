// The shading subset on C++. Include this, then the shader sources inside namespace hariko::shader.
#pragma once

#include <cstdint>
#include <functional>

#include <glm/glm.hpp>

#define HK_FN inline

namespace hariko::shader {

using uint = std::uint32_t;
using glm::mat4, glm::vec2, glm::vec3, glm::vec4;

using glm::abs, glm::ceil, glm::clamp, glm::floor, glm::fract, glm::max, glm::min, glm::mix;
using glm::acos, glm::asin, glm::cos, glm::sin;
using glm::cross, glm::distance, glm::dot, glm::length, glm::normalize, glm::reflect;
using glm::exp, glm::exp2, glm::inversesqrt, glm::log2, glm::pow, glm::sqrt;
using glm::sign, glm::smoothstep, glm::step;

/// A texture is any function from a UV and a mip level to a linear colour.
using hk_texture = const std::function<vec4(vec2 uv, float lod)>&;

inline vec4 hk_sample(hk_texture map, vec2 uv) {
  return map(uv, 0.0f);
}

inline vec4 hk_sample_lod(hk_texture map, vec2 uv, float lod) {
  return map(uv, lod);
}

inline vec4 hk_sample_grad(hk_texture map, vec2 uv, vec2 /*dx*/, vec2 /*dy*/) {
  return map(uv, 0.0f);
}

inline float hk_atan2(float y, float x) {
  return glm::atan(y, x);
}

inline vec4 hk_mul(const mat4& matrix, vec4 column) {
  return matrix * column;
}

/// A lone sample has no neighbours, so its derivatives are zero.
template <class T>
T hk_ddx(T /*value*/) {
  return T(0.0f);
}

template <class T>
T hk_ddy(T /*value*/) {
  return T(0.0f);
}

template <class T>
T hk_fwidth(T /*value*/) {
  return T(0.0f);
}

}  // namespace hariko::shader
