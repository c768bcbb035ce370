// Takes vertices out of an outline by steps that only ever add area, cheapest first.
#pragma once

#include "polygon/region.h"

namespace hariko::sprite {

/// A step fills a notch, runs two edges on until they meet, or closes a triangular hole. Each raises
/// the winding number somewhere and lowers it nowhere, so the rings may come to cross, and their union
/// still holds all that they did.
class Reducer {
 public:
  explicit Reducer(const Allocator* allocator) : corners_(allocator), queue_(allocator), ring_(allocator) {}

  /// Replaces `out`. It has more than `target` edges if no step is left within `bounds`.
  Status run(exact::Region region, const exact::GridBox& bounds, std::size_t target,
             Buffer<exact::Edge>& out);
  /// The most area that the last run added for one vertex, doubled.
  std::int64_t dearest_step() const { return dearest_; }

 private:
  struct Corner {
    exact::GridPoint point;
    std::uint32_t previous = 0;
    std::uint32_t next = 0;
    /// Counts changes, so that a stale step is known.
    std::uint32_t version = 0;
    bool gone = false;
  };

  enum class Kind : std::uint8_t { none, drop, meet, close };

  struct Step {
    std::int64_t cost = 0;
    std::uint32_t corner = 0;
    std::uint32_t version = 0;
    exact::GridPoint meeting;
    Kind kind = Kind::none;

    /// The cheapest is on top of the heap, and there are no ties.
    friend bool operator<(const Step& a, const Step& b) {
      if (a.cost != b.cost) {
        return a.cost > b.cost;
      }
      return a.corner != b.corner ? a.corner > b.corner : a.version > b.version;
    }
  };

  Step best_step(std::uint32_t corner) const;
  Status offer(std::uint32_t corner);
  Status take(const Step& step);
  void unlink(std::uint32_t corner);
  Status write(Buffer<exact::Edge>& out);

  exact::GridBox bounds_;
  std::size_t remaining_ = 0;
  std::int64_t dearest_ = 0;
  Buffer<Corner> corners_;
  Buffer<Step> queue_;
  Buffer<exact::GridPoint> ring_;
};

}  // namespace hariko::sprite
