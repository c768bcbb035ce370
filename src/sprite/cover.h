// Finds a small region with few vertices that holds every pixel of a mask.
#pragma once

#include "polygon/overlay.h"
#include "sprite/mask.h"
#include "sprite/reducer.h"

namespace hariko::sprite {

class Cover {
 public:
  explicit Cover(const Allocator* allocator)
      : overlay_(allocator),
        reducer_(allocator),
        unbridged_(allocator),
        trial_(allocator),
        rings_(allocator) {}

  /// Replaces `region` with a finished one of at most `budget` edges, which is 4 or more.
  Status run(const Mask& mask, std::size_t budget, Buffer<exact::Edge>& region);

 private:
  Status reduce(const Mask& mask, std::size_t budget, bool bridge_early);
  Status keep_if_better(std::size_t budget, Buffer<exact::Edge>& best);

  exact::Overlay overlay_;
  Reducer reducer_;
  /// The rings as they were before the first early bridge, from which a second trial goes on without any.
  Buffer<exact::Edge> unbridged_;
  Buffer<exact::Edge> trial_;
  Buffer<exact::Edge> rings_;
};

}  // namespace hariko::sprite
