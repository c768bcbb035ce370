// Draws whole strokes: what a Brush does.
#pragma once

#include "stroke/blend_once.h"
#include "stroke/kernel.h"
#include "stroke/knots.h"
#include "stroke/shaper.h"

namespace hariko {

/// Whether a stroke in this style blends once, given whether all its points have one alpha, and which.
bool blends_once(const StrokeStyle& style, bool one_alpha, std::uint8_t alpha);

class Stroker {
 public:
  explicit Stroker(const Allocator* allocator)
      : nib(allocator), nodes(allocator), blend_once(allocator), knots_(allocator), points_(allocator) {}

  Status draw(std::span<const Vec2> points, PathKind kind, Mesh& mesh);
  Status draw(std::span<const StrokePoint> points, PathKind kind, Mesh& mesh);

  Status draw_many(std::span<const Vec2> points, std::span<const std::uint32_t> counts, Mesh& mesh);

  stroke::Nib nib;
  stroke::Nodes nodes;
  stroke::BlendOnce blend_once;

 private:
  Status write_plain(std::span<const Vec2> points, bool closed, MeshWriter& writer);
  Status write_shaped(std::span<const StrokePoint> points, bool closed, MeshWriter& writer);
  Status write_gathered(stroke::Path& path, const stroke::Gathered& gathered, MeshWriter& writer);
  Status write_together(std::span<const Vec2> points, std::span<const std::uint32_t> counts, Mesh& mesh,
                        bool& written);
  Status draw_group(std::span<const Vec2> points, std::span<const std::uint32_t> counts, Mesh& mesh);
  template <class Write>
  Status draw_with(bool once, Mesh& mesh, Write write);

  stroke::Knots knots_;
  Buffer<StrokePoint> points_;
  /// Those of `blend_once`, while the stroke blends once.
  Buffer<stroke::Patch>* patches_ = nullptr;
};

}  // namespace hariko
