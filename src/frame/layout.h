// A frame's checked shape, and its points at one size. Those are kept until the size or the shape changes.
#pragma once

#include "core/cache.h"
#include "frame/inset.h"
#include "frame/kernel.h"
#include "hariko/frame.h"

namespace hariko::frame {

inline bool in_range(float value) {
  return std::abs(value) <= max_frame_extent;
}

constexpr Status too_far() {
  return invalid_input("the frame reaches beyond 1e12 units");
}

/// What offsets and the thickness are multiplied by at this size.
float shrinkage(Vec2 size, Vec2 min_size);

class Layout {
 public:
  /// How much of its start a draw reads.
  static constexpr std::size_t hot_bytes = 352;

  explicit Layout(const Allocator* allocator)
      : pairs_(allocator), large_sized_(allocator), large_given_(allocator), inset_(allocator) {}
  Layout(const Layout&) = delete;
  Layout& operator=(const Layout&) = delete;

  FrameShape shape() const { return {pairs_.span(), closed_, thickness_, min_size_}; }
  Status set_shape(const FrameShape& shape);
  Status set_pair(std::size_t index, const FramePair& pair);
  bool all_white() const { return all_white_; }

  /// Brings the three below up to date. `target` is the morph target's, or null.
  Status fit(Vec2 size, const Layout* target, float morph, TracedBlock* work) {
    prefetch(large_sized_.span());
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the sign of a zero reaches the mesh.
    const bool kept = fitted_ && target == nullptr && std::memcmp(&size, &size_, sizeof size) == 0;
    return kept ? Status{} : fit_anew(size, target, morph, work);
  }
  const Block* sized() const { return sized_; }
  /// Whether the outer edge is on the right, going along the band.
  bool reversed() const { return reversed_; }
  /// The thickness leaves no hole, so what lies inside the inner edge is band too.
  bool solid() const { return solid_; }

 private:
  void store_pair(std::size_t index, std::size_t slot);
  void pad_shape();
  Status fit_anew(Vec2 size, const Layout* target, float morph, TracedBlock* work);
  Status inset(float thickness, bool mitred);

  // What a draw reads comes first. A frame of one block holds its points here, which saves waiting for
  // memory a second time.
  Vec2 size_;
  bool fitted_ = false;
  bool reversed_ = false;
  bool solid_ = false;
  bool closed_ = true;
  bool all_white_ = true;
  float thickness_ = 0;
  Vec2 min_size_;
  Block* sized_ = nullptr;
  ShapeBlock* given_ = nullptr;
  Buffer<FramePair> pairs_;
  Buffer<Block> large_sized_;
  Block small_sized_{};
  ShapeBlock small_given_{};

  Buffer<ShapeBlock> large_given_;
  Inset inset_;
};

}  // namespace hariko::frame
