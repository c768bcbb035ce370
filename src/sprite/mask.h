// The pixels that a mesh must cover, a bit each, with the bottom row first.
#pragma once

#include "hariko/sprite.h"
#include "polygon/region.h"

namespace hariko::sprite {

/// Grid steps to a pixel: the most that the largest image allows.
inline constexpr std::int32_t steps_per_pixel = exact::grid_reach / max_image_side;
/// Outlines start this many steps clear of their pixels, which outlasts the rounding of crossings.
inline constexpr std::int32_t clearance = 4;

class Mask {
 public:
  enum class Pixels : std::uint8_t { visible, not_opaque };

  explicit Mask(const Allocator* allocator) : words_(allocator), spare_(allocator) {}

  Status read(const ImageView& cell, Pixels wanted);
  /// Adds every pixel within `distance` of one, along each axis.
  Status dilate(int distance);
  void add_border();

  std::size_t count() const;
  /// The cell, in grid steps.
  exact::GridBox bounds() const { return {{0, 0}, {width_ * steps_per_pixel, height_ * steps_per_pixel}}; }
  /// Whether any pixel of a row is set, from `first` to `last`, which may lie outside the mask.
  bool any_in_row(int y, int first, int last) const;
  int height() const { return height_; }

  /// Replaces `rings` with the pixels' outline, `clearance` outside them but within the bounds. Noise
  /// with a vast number of corners is outlined in blocks of pixels instead.
  Status outline(Buffer<exact::Edge>& rings) const;

 private:
  using Word = std::uint64_t;
  static constexpr int word_bits = 64;

  Status reset(int width, int height);
  Word* row(int y) { return words_.data() + static_cast<std::size_t>(y) * stride_; }
  const Word* row(int y) const { return words_.data() + static_cast<std::size_t>(y) * stride_; }
  bool at(int x, int y) const {
    const bool inside = x >= 0 && y >= 0 && x < width_ && y < height_;
    return inside && (row(y)[x / word_bits] >> (x % word_bits) & 1) != 0;
  }
  void set(int x, int y) { row(y)[x / word_bits] |= Word{1} << (x % word_bits); }
  /// The pixels of a row that have none set below them.
  Word floors(int y, int word) const { return row(y)[word] & ~(y > 0 ? row(y - 1)[word] : 0); }
  std::size_t count_floor_runs() const;
  Status halve(const Mask& finer);
  Status trace(std::int32_t scale, const exact::GridBox& limits, Buffer<exact::Edge>& rings) const;

  int width_ = 0;
  int height_ = 0;
  int stride_ = 0;
  Buffer<Word> words_;
  Buffer<Word> spare_;
};

}  // namespace hariko::sprite
