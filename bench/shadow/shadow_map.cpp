#include "bench/shadow/shadow_map.h"

#include <epoxy/gl.h>
#include <fmt/format.h>

#include <bit>
#include <glm/gtc/matrix_transform.hpp>

#include "gl/target.h"
#include "material/linear_color.h"

namespace hariko::bench {
namespace {

constexpr int map_side = 2048;

constexpr const char* depth_shader = R"(
#ifdef HK_FRAGMENT
void main() {}
#else
uniform mat4 to_light;
layout(location = 0) in vec3 position;
void main() { gl_Position = to_light * vec4(position, 1.0); }
#endif
)";

constexpr const char* four_taps = R"(
    for (int i = 0; i < 4; ++i) {
        lit += textureLod(shadow_map, at + vec3(vec2(i % 2, i / 2) - 0.5, 0.0) / 2048.0, 0.0) / 4.0;
    })";

constexpr const char* nine_taps = R"(
    for (int i = 0; i < 9; ++i) {
        lit += textureLod(shadow_map, at + vec3(vec2(i % 3, i / 3) - 1.0, 0.0) / 2048.0, 0.0) / 9.0;
    })";

Mat4 fitted_frustum(const scene::Bounds& casters, Vec4 light) {
  constexpr float border = 0.002F;
  const Vec3 centre = casters.center();
  const glm::mat4 view =
      glm::lookAt(glm::vec3(light.x, light.y, light.z), {centre.x, centre.y, centre.z}, {0, 1, 0});
  scene::Bounds seen;
  for (const Vec3 corner : casters.corners()) {
    const glm::vec4 p = view * glm::vec4(corner.x, corner.y, corner.z, 1);
    seen.include({p.x / -p.z, p.y / -p.z, -p.z});
  }
  const Vec3 low = (seen.min - Vec3{border, border, 0}) * seen.min.z;
  const Vec3 high = (seen.max + Vec3{border, border, 0}) * seen.min.z;
  return std::bit_cast<Mat4>(glm::frustum(low.x, high.x, low.y, high.y, seen.min.z, 2 * seen.max.z) * view);
}

gl::Mesh positions_of(const scene::Geometry& geometry) {
  std::vector<Vec3> positions;
  positions.reserve(geometry.vertices.size());
  for (const scene::SurfaceVertex& vertex : geometry.vertices) {
    positions.push_back(vertex.position);
  }
  return {std::span<const Vec3>(positions), {{0, 3, 0}}, geometry.indices};
}

material::Effect lookup_effect(const Mat4& to_light, Color shade, const char* taps) {
  const Vec4 color = material::linear(shade);
  return material::parse_effect(fmt::format(R"(// @effect map: A shadow map.
struct hk_map_params {{
    float bias; // 0 [0, 1]: Taken from the depth.
}};
uniform sampler2DShadow shadow_map;
hk_surface hk_map_surface(hk_map_params p, hk_surface s, hk_fragment f) {{
    vec4 clip = mat4({:.9e}) * vec4(f.position, 1.0);
    vec3 at = clip.xyz / clip.w * 0.5 + vec3(0.5, 0.5, 0.5 - p.bias);
    float lit = 0.0;{}
    s.albedo = mix(s.albedo, vec3({}, {}, {}), (1.0 - lit) * float({}));
    return s;
}})",
                                            fmt::join(to_light.m, ", "), taps, color.x, color.y, color.z,
                                            color.w));
}

}  // namespace

ShadowMap::ShadowMap(const scene::Scene& scene, Filter filter)
    : to_light_(fitted_frustum(scene.objects.front().geometry->bounds(), scene.lights.front().position)),
      casters_(positions_of(*scene.objects.front().geometry)),
      program_(depth_shader),
      lookup_(lookup_effect(to_light_, scene.shadows.color,
                            filter == Filter::nine_nearest_taps ? nine_taps : four_taps)) {
  GLuint name = 0;
  glGenTextures(1, &name);
  texture_ = gl::Handle(name, [](GLuint id) { glDeleteTextures(1, &id); });
  glBindTexture(GL_TEXTURE_2D, name);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT16, map_side, map_side, 0, GL_DEPTH_COMPONENT,
               GL_UNSIGNED_SHORT, nullptr);
  const GLint smoothing = filter == Filter::nine_nearest_taps ? GL_NEAREST : GL_LINEAR;
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, smoothing);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, smoothing);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);

  glGenFramebuffers(1, &name);
  framebuffer_ = gl::Handle(name, [](GLuint id) { glDeleteFramebuffers(1, &id); });
  glBindFramebuffer(GL_FRAMEBUFFER, name);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, texture_.id(), 0);
  glDrawBuffer(GL_NONE);
}

void ShadowMap::draw() {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.id());
  glViewport(0, 0, map_side, map_side);
  gl::reset_pipeline();
  glClear(GL_DEPTH_BUFFER_BIT);
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_CULL_FACE);
  glCullFace(GL_FRONT);
  program_.use();
  program_.set("to_light", to_light_);
  casters_.draw();
  glActiveTexture(GL_TEXTURE0);
  glBindTexture(GL_TEXTURE_2D, texture_.id());
}

}  // namespace hariko::bench
