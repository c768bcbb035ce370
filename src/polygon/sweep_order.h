// What a sweep line crosses, from bottom to top.
#pragma once

#include "hariko/buffer.h"
#include "polygon/edge.h"

namespace hariko::exact {

/// A sequence of small numbers, kept in blocks, so that it is one short array for a small shape and
/// still quick to change for a large one.
class SweepOrder {
 public:
  /// A gap between neighbours. Inserting keeps it valid; erasing does not.
  struct Gap {
    std::uint32_t rank = 0;
    std::uint32_t slot = 0;
  };

  explicit SweepOrder(const Allocator* allocator)
      : blocks_(allocator), ranked_(allocator), block_of_(allocator) {}

  /// Empties it, with room to insert each item below `items` once.
  [[nodiscard]] bool reset(std::size_t items) {
    const std::size_t most_blocks = items / (block_size / 2) + 1;
    blocks_.clear();
    ranked_.clear();
    if (!blocks_.reserve(most_blocks) || !ranked_.reserve(most_blocks) || !block_of_.resize(items)) {
      return false;
    }
    blocks_.truncate(1);
    blocks_[0].count = 0;
    ranked_.push_reserved(0);
    return true;
  }

  /// The gap above every item for which `is_below` holds.
  template <class IsBelow>
  Gap find(IsBelow is_below) const {
    const auto starts_below = [&](std::uint32_t block) { return is_below(blocks_[block].items[0]); };
    const std::uint32_t* ranked = std::partition_point(ranked_.begin() + 1, ranked_.end(), starts_below) - 1;
    const Block& block = blocks_[*ranked];
    const std::uint32_t* item = std::partition_point(block.items, block.items + block.count, is_below);
    return {static_cast<std::uint32_t>(ranked - ranked_.begin()),
            static_cast<std::uint32_t>(item - block.items)};
  }

  /// For a gap from `find`: the item just below it, or `none`.
  std::uint32_t below(Gap gap) const {
    return gap.slot == 0 ? none : blocks_[ranked_[gap.rank]].items[gap.slot - 1];
  }

  /// Fills the gap, and moves it above the new item.
  void insert(Gap& gap, std::uint32_t item) {
    if (blocks_[ranked_[gap.rank]].count == block_size) {
      split(gap);
    }
    Block& block = blocks_[ranked_[gap.rank]];
    for (std::uint32_t slot = block.count++; slot > gap.slot; --slot) {
      block.items[slot] = block.items[slot - 1];
    }
    block.items[gap.slot++] = item;
    block_of_[item] = ranked_[gap.rank];
  }

  void erase(std::uint32_t item) {
    Block& block = blocks_[block_of_[item]];
    std::uint32_t kept = 0;
    for (std::uint32_t slot = 0; slot < block.count; ++slot) {
      block.items[kept] = block.items[slot];
      kept += static_cast<std::uint32_t>(block.items[slot] != item);
    }
    block.count = kept;
    if (kept == 0 && ranked_.size() > 1) {
      ranked_.truncate(std::remove(ranked_.begin(), ranked_.end(), block_of_[item]) - ranked_.begin());
    }
  }

 private:
  static constexpr std::uint32_t block_size = 64;

  struct Block {
    std::uint32_t count;
    std::uint32_t items[block_size];
  };

  void split(Gap& gap) {
    constexpr std::uint32_t half = block_size / 2;
    const auto upper = static_cast<std::uint32_t>(blocks_.size());
    blocks_.truncate(upper + 1);
    Block& lower = blocks_[ranked_[gap.rank]];
    lower.count = blocks_[upper].count = half;
    for (std::uint32_t slot = 0; slot < half; ++slot) {
      blocks_[upper].items[slot] = lower.items[half + slot];
      block_of_[lower.items[half + slot]] = upper;
    }
    ranked_.push_reserved(upper);
    std::rotate(ranked_.begin() + gap.rank + 1, ranked_.end() - 1, ranked_.end());
    if (gap.slot > half) {
      gap = {gap.rank + 1, gap.slot - half};
    }
  }

  Buffer<Block> blocks_;
  Buffer<std::uint32_t> ranked_;
  Buffer<std::uint32_t> block_of_;
};

}  // namespace hariko::exact
