// Where a knot starts and ends, and where a long one is parted.
#pragma once

#include "stroke/knot_outline.h"

namespace hariko::stroke {

/// The range of `find_parting`'s `most`. Tracing a piece takes time with the square of its size.
inline constexpr std::size_t fewest_piece_stations = 3;
inline constexpr std::size_t most_piece_stations = 64;

/// The one stroke of a path that holds a given node.
class CentreLine {
 public:
  CentreLine(const Nib& nib, const Path& path, std::ptrdiff_t node);

  /// The nearest node in the direction `step` at which ribs can take over from a knot at `joint`: an end,
  /// or a joint of one rib across which no corner of another pokes.
  std::ptrdiff_t seam_from(std::ptrdiff_t joint, std::ptrdiff_t step) const;
  /// Where the path has no Us, the first station's is 0. Leaves `stations` empty if an outline cannot show
  /// them, because their colours differ or their width jumps.
  [[nodiscard]] bool list_stations(std::ptrdiff_t from, std::ptrdiff_t to, Buffer<Station>& stations) const;

  std::ptrdiff_t first = 0;
  std::ptrdiff_t last = 0;

 private:
  Vec2 position_at(std::ptrdiff_t i) const;
  fringe::Edge<float> edge_between(std::ptrdiff_t from, std::ptrdiff_t to) const;
  Section section_at(std::ptrdiff_t i) const;
  bool has_one_rib(std::ptrdiff_t i) const;

  const Nib& nib_;
  const Path& path_;
};

/// The station that starts the segment in whose middle the first piece of a knot must end, or null if one
/// outline can take the whole. A piece has up to `most` stations.
Station* find_parting(std::span<Station> stations, std::size_t most);

}  // namespace hariko::stroke
