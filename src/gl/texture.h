// Textures in the current context.
#pragma once

#include "gl/context.h"
#include "hariko/image.h"
#include "material/material.h"

namespace hariko::gl {

enum class Format {
  srgba8,  ///< Shaders read and write linear light.
  rgba8,
  r8,
  r16f,
  rgba32f,
};

struct TextureOptions {
  /// A colour is sRGB, and is stored premultiplied so that it filters without dark fringes: define
  /// HK_PREMULTIPLIED_TEXTURES for hk_sample_color. Anything else is data, stored byte for byte.
  bool is_color = true;
  TextureWrap wrap_u = TextureWrap::clamp;
  TextureWrap wrap_v = TextureWrap::clamp;
  /// V = 0 is the image's bottom row, unless this asks for glTF's convention.
  bool top_left_origin = false;
};

class Texture {
 public:
  Texture() = default;
  /// An empty image gives one white texel.
  explicit Texture(const ImageView& image, const TextureOptions& options = {});
  /// With undefined contents, clamped, and filtered unless the format is rgba32f.
  Texture(int width, int height, Format format);

  /// Computes the smaller levels from the first, and filters between them from now on.
  void make_mipmaps() const;
  unsigned id() const { return handle_.id(); }

 private:
  void create(int width, int height, Format format, const void* pixels);

  Handle handle_;
};

/// OpenGL's name for a format.
unsigned internal_format(Format format);

}  // namespace hariko::gl
