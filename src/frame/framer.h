// Holds a frame's shape, and draws it: morph, place, then mesh by the fast path or the general one.
#pragma once

#include "frame/band.h"
#include "frame/fill.h"
#include "frame/kernel.h"

namespace hariko {

class Framer {
 public:
  explicit Framer(const Allocator* allocator)
      : pairs_(allocator),
        given_(allocator),
        morphed_(allocator),
        work_(allocator),
        colors_(allocator),
        band_(allocator),
        fill_(allocator) {}

  FrameShape shape() const { return {pairs_.span(), closed_, thickness_}; }
  Status set_shape(const FrameShape& shape);
  Status set_pair(std::size_t index, const FramePair& pair);
  /// `target` is the morph target's, or null.
  Status draw(const FrameOptions& options, const Framer* target, Mesh& mesh);

 private:
  void store_pair(std::size_t index);
  Status check_reach(const FrameOptions& options, const Framer* target) const;
  Status morph(const Framer& target, float amount);
  void place(frame::ContourView source, const FrameOptions& options, float thickness,
             frame::ContourView work);
  void inset(float thickness, frame::ContourView work);
  std::array<Color, 2> colors_of(std::size_t pair, const FrameOptions& options, const Framer* target) const;
  Status write_loop(const frame::Loop& loop, bool inner_on_left, const FrameOptions& options,
                    const Framer* target, MeshWriter& writer);
  Status write_band(frame::ContourView work, const FrameOptions& options, const Framer* target,
                    MeshWriter& writer);
  std::ptrdiff_t count() const { return static_cast<std::ptrdiff_t>(pairs_.size()); }

  Buffer<FramePair> pairs_;
  bool closed_ = true;
  float thickness_ = 0;
  bool all_white_ = true;
  /// The largest fraction and offset there have been, which bound where a point can be placed.
  float most_fraction_ = 0;
  float most_offset_ = 0;

  frame::Contours given_;
  frame::Contours morphed_;
  /// Only for a frame too large to be worked on in the stack.
  frame::Contours work_;
  Buffer<Color> colors_;
  frame::Band band_;
  frame::Fill fill_;
};

}  // namespace hariko
