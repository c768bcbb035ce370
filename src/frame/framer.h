// Draws a frame. The kernel places it and mitres its fringe. A clean loop is then written as it is, one
// with a few flaws is mended, and anything else is meshed a pair at a time.
#pragma once

#include "frame/band.h"
#include "frame/fill.h"
#include "frame/layout.h"
#include "frame/mender.h"
#include "frame/waves.h"

namespace hariko {

class Framer {
 public:
  explicit Framer(const Allocator* allocator)
      : layout_(allocator),
        work_(allocator),
        colors_(allocator),
        mender_(allocator),
        band_(allocator),
        fill_(allocator) {}

  frame::Layout& layout() { return layout_; }
  /// `target` is the morph target's, or null.
  Status draw(const FrameOptions& options, const frame::Layout* target, Mesh& mesh);

 private:
  struct Job {
    const FrameOptions& options;
    const frame::Layout* target;
    frame::Loop loop;
    frame::LoopPaint paint;
  };

  std::array<Color, 2> colors_of(std::size_t pair, const Job& job) const;
  Status paint_pairs(const Job& job);
  Status write_flawed(const Job& job, MeshWriter& writer);
  Status write_fill(const Job& job, bool is_clean_loop, MeshWriter& writer);
  Status write_by_pairs(const Job& job, MeshWriter& writer);

  // What every draw reads comes first.
  frame::Waves waves_;
  frame::Layout layout_;
  /// Only for a frame too large to be worked on in the stack.
  Buffer<frame::TracedBlock> work_;
  Buffer<frame::ColorBlock> colors_;
  frame::Mender mender_;
  frame::Band band_;
  frame::Fill fill_;
};

}  // namespace hariko
