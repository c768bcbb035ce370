// Takes vertices out of an outline by steps that only ever add area, cheapest first.
#pragma once

#include "polygon/region.h"

namespace hariko::sprite {

/// A step fills a notch, runs two edges on until they meet, or closes a triangular hole. Each raises
/// the winding number somewhere and lowers it nowhere, so the rings may come to cross, and their union
/// still holds all that they did.
class Reducer {
 public:
  explicit Reducer(const Allocator* allocator) : corners_(allocator), bids_(allocator), ring_(allocator) {}

  /// Replaces `out`. It has more than `target` edges if no step is left within `bounds`.
  Status run(exact::Region region, const exact::GridBox& bounds, std::size_t target,
             Buffer<exact::Edge>& out);
  /// The most area that the last run added for one vertex, doubled.
  std::int64_t dearest_step() const { return dearest_; }

 private:
  enum class Kind : std::uint8_t { drop, meet, close };

  struct Corner {
    exact::GridPoint point;
    std::uint32_t previous = 0;
    std::uint32_t next = 0;
    /// Its best step.
    exact::GridPoint meeting;
    Kind kind = Kind::drop;
    bool gone = false;
  };

  struct Bid {
    std::int64_t cost;
    std::uint32_t corner;
  };

  std::int64_t plan_step(Corner& corner) const;
  const Bid& winner_under(std::size_t match) const;
  void bid(std::uint32_t corner, std::int64_t cost);
  void take_step(std::uint32_t corner);
  void unlink(std::uint32_t corner);
  Status write(Buffer<exact::Edge>& out);

  exact::GridBox bounds_;
  std::size_t remaining_ = 0;
  std::int64_t dearest_ = 0;
  Buffer<Corner> corners_;
  /// A tournament: the corners are its second half, and entry `i` is the cheaper of `2 * i` and the next.
  Buffer<Bid> bids_;
  Buffer<exact::GridPoint> ring_;
};

}  // namespace hariko::sprite
