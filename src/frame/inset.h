// Finds the inner edge of a frame that has a thickness, where plain mitres would cross or spike.
//
// The corners move inwards together, as in a straight skeleton (Aichholzer and others, "A novel type of
// skeleton for polygons", 1995), and merge where an edge between them shrinks to nothing. A corner that
// runs into a far edge is not stopped.
#pragma once

#include "core/runtime.h"
#include "frame/blocks.h"
#include "hariko/buffer.h"

namespace hariko::frame {

class Inset {
 public:
  explicit Inset(const Allocator* allocator) : corners_(allocator), collapses_(allocator) {}

  /// Puts the inner edge at `distance` to the left of the outer. Gives true if that leaves no hole, when
  /// the inner edge is put nearer, for the caller to fill.
  Result<bool> run(Block* sized, std::size_t pairs, bool closed, float distance);

 private:
  /// Stands for the pairs after `previous`, up to its own. All are mirrored so that inwards is left.
  struct Corner {
    Vec2 position;
    /// The depth at which it was at `position`, or at which it vanished.
    float since = 0;
    Vec2 velocity;
    /// In radians, to the left.
    float turn = 0;
    /// Of the edge that leaves it.
    Vec2 direction;
    float length = 0;
    /// The depth at which that edge vanishes, or -1 if this corner has.
    float due = 0;
    std::uint32_t previous = 0;
    std::uint32_t next = 0;

    Vec2 at(float depth) const { return position + velocity * (depth - since); }
  };

  struct Collapse {
    float due;
    std::uint32_t corner;

    /// The earliest is the greatest, for a heap.
    bool operator<(const Collapse& other) const {
      return due != other.due ? due > other.due : corner > other.corner;
    }
  };

  Vec2 point(std::size_t pair) const;
  void start(std::size_t pairs);
  void aim(Corner& corner) const;
  void schedule(std::uint32_t index, float now);
  std::uint32_t merge_into_next(std::uint32_t index, Vec2 position, float now);
  void collapse(std::uint32_t index, float now);
  Vec2 end_of(std::size_t index) const;

  const Block* sized_ = nullptr;
  bool closed_ = true;
  float mirror_ = 1;
  float depth_ = 0;
  std::size_t alive_ = 0;
  Buffer<Corner> corners_;
  Buffer<Collapse> collapses_;
};

}  // namespace hariko::frame
