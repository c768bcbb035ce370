#include "gl/texture.h"

#include <epoxy/gl.h>
#include <fmt/core.h>

#include <array>
#include <vector>

#include "material/linear_color.h"

namespace hariko::gl {
namespace {

struct Layout {
  GLenum internal;
  GLenum channels;
  GLenum type;
};

/// In the order of Format.
constexpr std::array<Layout, 5> layouts = {{
    {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE},
    {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
    {GL_R8, GL_RED, GL_UNSIGNED_BYTE},
    {GL_R16F, GL_RED, GL_FLOAT},
    {GL_RGBA32F, GL_RGBA, GL_FLOAT},
}};

void set_wrap(GLenum axis, TextureWrap wrap) {
  constexpr std::array<GLint, 3> modes = {GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
  glTexParameteri(GL_TEXTURE_2D, axis, modes[static_cast<std::size_t>(wrap)]);
}

Color premultiply(Color color) {
  if (color.a == 0 || color.a == 255) {
    return color.a == 0 ? Color{0, 0, 0, 0} : color;
  }
  return material::encoded(material::premultiplied(material::linear(color)));
}

std::vector<Color> texels_of(const ImageView& image, const TextureOptions& options) {
  std::vector<Color> texels;
  texels.reserve(static_cast<std::size_t>(image.width) * image.height);
  for (int v = 0; v < image.height; ++v) {
    const Color* row = image.row(options.top_left_origin ? v : image.height - 1 - v);
    for (int u = 0; u < image.width; ++u) {
      texels.push_back(options.is_color ? premultiply(row[u]) : row[u]);
    }
  }
  return texels;
}

}  // namespace

Texture::Texture(const ImageView& image, const TextureOptions& options) {
  const Color white;
  const ImageView source = image.empty() ? ImageView{&white, 1, 1} : image;
  create(source.width, source.height, options.is_color ? Format::srgba8 : Format::rgba8,
         texels_of(source, options).data());
  set_wrap(GL_TEXTURE_WRAP_S, options.wrap_u);
  set_wrap(GL_TEXTURE_WRAP_T, options.wrap_v);
  if (!image.empty()) {
    make_mipmaps();
  }
}

Texture::Texture(int width, int height, Format format) {
  create(width, height, format, nullptr);
  set_wrap(GL_TEXTURE_WRAP_S, TextureWrap::clamp);
  set_wrap(GL_TEXTURE_WRAP_T, TextureWrap::clamp);
}

void Texture::create(int width, int height, Format format, const void* pixels) {
  GLint largest = 0;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
  if (width < 1 || height < 1 || width > largest || height > largest) {
    throw Error(fmt::format("cannot make a {}x{} texture: the driver takes 1 to {} pixels a side", width,
                            height, largest));
  }
  GLuint name = 0;
  glGenTextures(1, &name);
  handle_ = Handle(name, [](GLuint id) { glDeleteTextures(1, &id); });
  glActiveTexture(GL_TEXTURE0);
  glBindTexture(GL_TEXTURE_2D, name);
  const Layout& layout = layouts[static_cast<std::size_t>(format)];
  glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(layout.internal), width, height, 0, layout.channels,
               layout.type, pixels);
  if (glGetError() == GL_OUT_OF_MEMORY) {
    throw Error(fmt::format("the driver has no memory for a {}x{} texture", width, height));
  }
  const GLint filter = format == Format::rgba32f ? GL_NEAREST : GL_LINEAR;
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
}

void Texture::make_mipmaps() const {
  glActiveTexture(GL_TEXTURE0);
  glBindTexture(GL_TEXTURE_2D, id());
  glGenerateMipmap(GL_TEXTURE_2D);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
}

unsigned internal_format(Format format) {
  return layouts[static_cast<std::size_t>(format)].internal;
}

}  // namespace hariko::gl
