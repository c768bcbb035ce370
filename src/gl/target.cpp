#include "gl/target.h"

#include <epoxy/gl.h>
#include <fmt/core.h>

#include "material/linear_color.h"

namespace hariko::gl {
namespace {

Handle bind_new_framebuffer() {
  GLuint name = 0;
  glGenFramebuffers(1, &name);
  glBindFramebuffer(GL_FRAMEBUFFER, name);
  return {name, [](GLuint id) { glDeleteFramebuffers(1, &id); }};
}

Handle attach_renderbuffer(GLenum attachment, GLenum format, int width, int height, int samples) {
  GLuint name = 0;
  glGenRenderbuffers(1, &name);
  glBindRenderbuffer(GL_RENDERBUFFER, name);
  glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples > 1 ? samples : 0, format, width, height);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, name);
  return {name, [](GLuint id) { glDeleteRenderbuffers(1, &id); }};
}

/// The straight-alpha mean of a square of premultiplied pixels.
Color block_mean(const ImageView& image, int left, int top, int side) {
  const Color first = image.at(left, top);
  if (side == 1 && first.a == 255) {
    return first;
  }
  Vec4 sum;
  for (int y = top; y < top + side; ++y) {
    for (int x = left; x < left + side; ++x) {
      const Vec4 color = material::linear(image.at(x, y));
      sum = {sum.x + color.x, sum.y + color.y, sum.z + color.z, sum.w + color.w};
    }
  }
  if (sum.w == 0) {
    return {0, 0, 0, 0};
  }
  return material::encoded({sum.x / sum.w, sum.y / sum.w, sum.z / sum.w, sum.w / (side * side)});
}

}  // namespace

Target::Target(int width, int height, const TargetOptions& options) : width_(width), height_(height) {
  if (static_cast<double>(width) * height * options.samples > max_target_samples) {
    throw Error(fmt::format("a {}x{} picture with {} samples a pixel is past the limit of {} samples", width,
                            height, options.samples, max_target_samples));
  }
  texture_ = Texture(width, height, options.format);
  drawn_ = bind_new_framebuffer();
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_.id(), 0);
  if (options.samples > 1) {
    resolved_ = std::exchange(drawn_, bind_new_framebuffer());
    samples_ = attach_renderbuffer(GL_COLOR_ATTACHMENT0, internal_format(options.format), width, height,
                                   options.samples);
  }
  if (options.depth) {
    depth_ =
        attach_renderbuffer(GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8, width, height, options.samples);
  }
  if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
    throw Error(fmt::format("the driver cannot draw a {}x{} picture with {} samples a pixel", width, height,
                            options.samples));
  }
}

void Target::bind() const {
  glBindFramebuffer(GL_FRAMEBUFFER, drawn_.id());
  glViewport(0, 0, width_, height_);
}

void Target::clear(Vec4 color) const {
  bind();
  reset_pipeline();
  glClearColor(color.x, color.y, color.z, color.w);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
}

const Texture& Target::resolve() const {
  if (resolved_.id() != 0) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, drawn_.id());
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, resolved_.id());
    glBlitFramebuffer(0, 0, width_, height_, 0, 0, width_, height_, GL_COLOR_BUFFER_BIT, GL_NEAREST);
  }
  return texture_;
}

void Target::read(unsigned type, void* pixels) const {
  resolve();
  glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved_.id() != 0 ? resolved_.id() : drawn_.id());
  glReadPixels(0, 0, width_, height_, GL_RGBA, type, pixels);
}

io::Image Target::read_image(int shrink) const {
  io::Image stored(width_, height_);
  read(GL_UNSIGNED_BYTE, stored.pixels.data());
  const ImageView upright{&stored.at(0, height_ - 1), width_, height_, -width_};
  io::Image image(width_ / shrink, height_ / shrink);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      image.at(x, y) = block_mean(upright, x * shrink, y * shrink, shrink);
    }
  }
  return image;
}

std::vector<Vec4> Target::read_floats() const {
  std::vector<Vec4> values(static_cast<std::size_t>(width_) * height_);
  read(GL_FLOAT, values.data());
  return values;
}

void set_blend(Blend blend) {
  if (blend == Blend::replace) {
    glDisable(GL_BLEND);
    return;
  }
  glEnable(GL_BLEND);
  const GLenum extreme = blend == Blend::maximum ? GL_MAX : GL_MIN;
  glBlendEquation(blend == Blend::over || blend == Blend::add ? GL_FUNC_ADD : extreme);
  glBlendFunc(GL_ONE, blend == Blend::over ? GL_ONE_MINUS_SRC_ALPHA : GL_ONE);
}

void set_depth_bias(DepthBias bias) {
  constexpr float rounding_pixels = 0.125F;
  constexpr float depth_steps = 2;
  glPolygonOffset(bias == DepthBias::pixel ? 1 : rounding_pixels, depth_steps);
  (bias == DepthBias::none ? glDisable : glEnable)(GL_POLYGON_OFFSET_FILL);
}

void reset_pipeline() {
  constexpr GLenum switches[] = {GL_BLEND,        GL_CULL_FACE, GL_DEPTH_TEST,         GL_STENCIL_TEST,
                                 GL_SCISSOR_TEST, GL_DITHER,    GL_POLYGON_OFFSET_FILL};
  for (const GLenum name : switches) {
    glDisable(name);
  }
  // OpenGL ES has both of these always on.
  if (epoxy_is_desktop_gl()) {
    glEnable(GL_FRAMEBUFFER_SRGB);
    glEnable(GL_PROGRAM_POINT_SIZE);
  }
  glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  glDepthMask(GL_TRUE);
  glDepthFunc(GL_LEQUAL);
  glFrontFace(GL_CCW);
}

}  // namespace hariko::gl
