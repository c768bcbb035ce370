#include <epoxy/gl.h>

#include <vector>

#include "bench/impostor/peers.h"
#include "gl/mesh.h"
#include "impostor/pyramid.h"
#include "io/error.h"

namespace hariko::bench {
namespace {

constexpr const char* shader = R"(
HK_VARYING vec3 v_normal;
HK_VARYING vec2 v_uv;
#ifdef COLORS
HK_VARYING vec4 v_color;
#endif
#ifdef BUMPS
HK_VARYING vec3 v_position;
#endif

#ifdef HK_FRAGMENT
uniform sampler2D base_map;
uniform sampler2D normal_map;
uniform vec4 factor;
uniform float cutoff;
layout(location = 0) out vec4 albedo;
layout(location = 1) out vec4 normal_depth;

void main() {
    vec4 color = factor * texture(base_map, v_uv);
#ifdef COLORS
    color *= v_color;
#endif
    vec3 normal = normalize(v_normal);
#ifdef BUMPS
    vec2 du = dFdx(v_uv);
    vec2 dv = dFdy(v_uv);
    float side = du.x * dv.y < du.y * dv.x ? -1.0 : 1.0;
    vec3 tangent = (dFdx(v_position) * dv.y - dFdy(v_position) * du.y) * side;
    tangent = normalize(tangent - normal * dot(normal, tangent));
    normal = normalize(mat3(tangent, cross(normal, tangent), normal) * (texture(normal_map, v_uv).xyz * 2.0 - 1.0));
#endif
#ifdef MASK
    if (color.a < cutoff) {
        discard;
    }
#endif
    albedo = vec4(color.rgb, 1.0);
    normal_depth = vec4((gl_FrontFacing ? normal : -normal) * 0.5 + 0.5, 1.0 - gl_FragCoord.z);
}
#else
uniform mat4 to_clip;
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 color;

void main() {
    gl_Position = to_clip * vec4(position, 1.0);
    v_normal = normal;
    v_uv = uv;
#ifdef COLORS
    v_color = color;
#endif
#ifdef BUMPS
    v_position = position;
#endif
}
#endif
)";

/// With hariko's mipmaps, which are quicker to make than the driver's, and one level a lookup.
gl::Texture upload(const ImageView& image, bool srgb) {
  impostor::Pyramid pyramid;
  io::require(
      pyramid.allocate(image, srgb ? impostor::PyramidKind::color : impostor::PyramidKind::data, nullptr),
      "llvmpipe");
  pyramid.fill();
  const gl::Format format = srgb ? gl::Format::srgba8 : gl::Format::rgba8;
  gl::Texture texture(image.width, image.height, format);
  for (int i = 0; i < pyramid.level_count; ++i) {
    const ImageView& level = pyramid.levels[i];
    glTexImage2D(GL_TEXTURE_2D, i, static_cast<GLint>(gl::internal_format(format)), level.width, level.height,
                 0, GL_RGBA, GL_UNSIGNED_BYTE, level.pixels);
  }
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_REPEAT);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_REPEAT);
  return texture;
}

/// Upside down, so that rows read back top first.
Mat4 clip_transform(const ImpostorPlan& plan, const ViewAxes& view) {
  Mat4 matrix;
  int row = 0;
  for (const Vec3 axis : {view.right / plan.extent, view.up / -plan.extent, view.to_eye / -plan.extent}) {
    matrix.m[row] = axis.x;
    matrix.m[row + 4] = axis.y;
    matrix.m[row + 8] = axis.z;
    matrix.m[row++ + 12] = -dot(axis, plan.center);
  }
  return matrix;
}

/// Two colour attachments and depth, bound for as long as it lives.
class Attachments {
 public:
  explicit Attachments(int side) {
    glGenFramebuffers(1, &framebuffer_);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glGenRenderbuffers(3, buffers_.data());
    constexpr std::array<GLenum, 3> formats = {GL_SRGB8_ALPHA8, GL_RGBA8, GL_DEPTH_COMPONENT32F};
    constexpr std::array<GLenum, 3> points = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1,
                                              GL_DEPTH_ATTACHMENT};
    for (int i = 0; i < 3; ++i) {
      glBindRenderbuffer(GL_RENDERBUFFER, buffers_[i]);
      glRenderbufferStorage(GL_RENDERBUFFER, formats[i], side, side);
      glFramebufferRenderbuffer(GL_FRAMEBUFFER, points[i], GL_RENDERBUFFER, buffers_[i]);
    }
    glDrawBuffers(2, points.data());
    glViewport(0, 0, side, side);
    glEnable(GL_FRAMEBUFFER_SRGB);
    glEnable(GL_DEPTH_TEST);
    glFrontFace(GL_CW);
    glClearColor(0, 0, 0, 0);
  }
  Attachments(const Attachments&) = delete;
  Attachments& operator=(const Attachments&) = delete;
  ~Attachments() {
    glDeleteFramebuffers(1, &framebuffer_);
    glDeleteRenderbuffers(3, buffers_.data());
  }

 private:
  GLuint framebuffer_ = 0;
  std::array<GLuint, 3> buffers_{};
};

struct Batch {
  const ModelMaterial* material;
  gl::Program* program;
  gl::Mesh mesh;
  gl::Texture base_map;
  gl::Texture normal_map;

  void draw(const Mat4& to_clip) const {
    program->use();
    program->set("to_clip", to_clip);
    program->set("factor", material->base_color);
    program->set("cutoff", material->alpha_cutoff);
    program->set("base_map", base_map);
    program->set("normal_map", normal_map);
    (material->double_sided ? glDisable : glEnable)(GL_CULL_FACE);
    mesh.draw();
  }
};

}  // namespace

gl::Program& OpenGlBaker::program_for(const std::string& switches) {
  return programs_.try_emplace(switches, switches + shader).first->second;
}

PeerAtlas OpenGlBaker::bake(const Model& model, const ImpostorPlan& plan) {
  PosedModel posed;
  io::require(posed.pose(model), "llvmpipe");
  std::vector<Batch> batches;
  for (const PosedPart& part : posed.parts()) {
    const ModelMaterial& material = model.materials[part.material];
    const ImageView& base = model.images[material.base_color_texture.image];
    const bool bumps = material.normal_texture.present();
    const bool mask = material.alpha_mode == AlphaMode::mask && impostor::has_transparency(base);
    const std::string switches = std::string(part.has_colors ? "#define COLORS\n" : "") +
                                 (bumps ? "#define BUMPS\n" : "") + (mask ? "#define MASK\n" : "");
    batches.push_back({&material, &program_for(switches),
                       gl::Mesh(posed.vertices(),
                                {{0, 3, offsetof(PosedVertex, position)},
                                 {1, 3, offsetof(PosedVertex, normal)},
                                 {2, 2, offsetof(PosedVertex, uvs)},
                                 {3, 4, offsetof(PosedVertex, color)}},
                                posed.indices().subspan(3 * part.first_triangle, 3 * part.triangle_count)),
                       upload(base, true),
                       bumps ? upload(model.images[material.normal_texture.image], false) : gl::Texture()});
  }

  const int side = 2 * plan.tile;
  const Attachments attachments(side);
  std::vector<Color> samples(2 * side * side);
  const ImageView coverage = {samples.data(), side, side};
  PeerAtlas atlas(plan);
  for (int view = 0; view < plan.grid.count(); ++view) {
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    for (const Batch& batch : batches) {
      batch.draw(clip_transform(plan, view_axes(plan.grid, view)));
    }
    for (int map = 0; map < 2; ++map) {
      Color* const read = &samples[map * side * side];
      glReadBuffer(GL_COLOR_ATTACHMENT0 + map);
      glReadPixels(0, 0, side, side, GL_RGBA, GL_UNSIGNED_BYTE, read);
      impostor::halve(
          {{read, side, side}, map == 0, coverage, map != 0, atlas.tile(map, view), plan.width()});
    }
  }
  return atlas;
}

}  // namespace hariko::bench
