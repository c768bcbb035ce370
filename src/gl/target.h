// Something to draw into, and to read back.
#pragma once

#include <vector>

#include "gl/texture.h"
#include "io/image_file.h"

namespace hariko::gl {

/// The most samples in one target: 8192x4096 at 4 a pixel.
inline constexpr std::size_t max_target_samples = std::size_t{1} << 27;

struct TargetOptions {
  Format format = Format::srgba8;
  /// 1, or 4 for multisampling.
  int samples = 1;
  /// Adds depth and stencil.
  bool depth = false;
};

/// Colour in a target is premultiplied.
class Target {
 public:
  Target() = default;
  /// Throws Error for a size that is past `max_target_samples` or that the driver refuses.
  Target(int width, int height, const TargetOptions& options = {});

  int width() const { return width_; }
  int height() const { return height_; }

  /// Makes it the whole viewport.
  void bind() const;
  /// Binds it, resets the pipeline, and clears to a premultiplied linear colour, depth 1 and stencil 0.
  void clear(Vec4 color = {}) const;

  /// What has been drawn, with its samples averaged. Bind a target again after this and the reads.
  const Texture& resolve() const;
  /// An 8-bit target with straight alpha, after averaging each `shrink` x `shrink` block in linear light.
  io::Image read_image(int shrink = 1) const;
  /// A floating-point target's values, bottom row first.
  std::vector<Vec4> read_floats() const;

 private:
  void read(unsigned type, void* pixels) const;

  int width_ = 0;
  int height_ = 0;
  Texture texture_;
  Handle samples_;
  Handle depth_;
  /// Both hold the texture, unless the target is multisampled.
  Handle drawn_;
  Handle resolved_;
};

enum class Blend { replace, over, add, maximum, minimum };

/// `over` takes premultiplied colour.
void set_blend(Blend blend);

/// How far triangles are pushed back, so that what is drawn at their depth wins.
enum class DepthBias {
  none,
  rounding,  ///< Enough for another triangle in the same plane.
  pixel,     ///< Enough for a line, which is up to a pixel off the triangle.
};

void set_depth_bias(DepthBias bias);

/// No blending, culling, or depth or stencil test; every channel written; front faces counter-clockwise.
void reset_pipeline();

}  // namespace hariko::gl
