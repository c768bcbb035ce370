// Writes a track in which the kernel found flaws, taking care over those corners alone.
#pragma once

#include "frame/kernel.h"
#include "polygon/fringe.h"

namespace hariko::frame {

class Mender {
 public:
  explicit Mender(const Allocator* allocator) : corners_(allocator) {}

  /// False if the track needs `Band`: it all but repeats a point, is thin only in places, is twisted, or does
  /// not fit in `page_limit` vertices.
  Result<bool> plan(const Track& track, std::size_t page_limit);
  /// After `plan` gave true. Appends the inner rim to `inner_rim`, unless that is null.
  Status write(const Track& track, const Paint& paint, Buffer<Vec2>* inner_rim, MeshWriter& writer);

 private:
  /// The ribs on which the band reaches a pair and leaves it, which differ only at a sharp corner.
  struct Corner {
    std::uint32_t pair = 0;
    std::array<Vec2, 4> in;
    std::array<Vec2, 4> out;
  };

  static bool shape(const Track& track, Corner& corner);

  /// At least one, in the order of their pairs.
  Buffer<Corner> corners_;
};

}  // namespace hariko::frame
