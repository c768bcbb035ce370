// Draws a frame. The kernel places it and mitres its fringe. A clean track is then written as it is, one
// with a few flaws is mended, and anything else is meshed a pair at a time.
#pragma once

#include "frame/band.h"
#include "frame/fill.h"
#include "frame/layout.h"
#include "frame/mender.h"
#include "frame/reveal.h"
#include "frame/waves.h"

namespace hariko {

class Framer {
 public:
  explicit Framer(const Allocator* allocator)
      : layout_(allocator),
        work_(allocator),
        colors_(allocator),
        distances_(allocator),
        revealed_(allocator),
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
    frame::Track track;
    frame::Paint paint;
    /// Null unless the track is a part of the band.
    const frame::Part* part = nullptr;
  };

  frame::PairColors shape_colors(std::size_t pair, const Job& job) const;
  frame::PairColors colors_of(std::size_t pair, const Job& job) const;
  Status paint_cores(Job& job, bool all_white);
  Result<float> measure(const frame::Track& track);
  Status reveal(Job& job, const frame::Placement& placement, frame::Part& part);
  Status write_measured(const Job& job, frame::Trace trace, MeshWriter& writer);
  Status write_traced(Job& job, frame::Trace trace, bool all_white, MeshWriter& writer);
  Status write_fill(const Job& job, frame::Trace trace, MeshWriter& writer);

  // What every draw reads comes first.
  frame::Waves waves_;
  frame::Layout layout_;
  /// Only for a frame too large to be worked on in the stack.
  Buffer<frame::TracedBlock> work_;
  Buffer<frame::ColorBlock> colors_;
  Buffer<float> distances_;
  Buffer<frame::Block> revealed_;
  frame::Mender mender_;
  frame::Band band_;
  frame::Fill fill_;
};

}  // namespace hariko
