// The connected pieces of solid within each cell: the nodes of the graph whose parts are islands.
#pragma once

#include "destructible/cell_tree.h"

namespace hariko::cells {

/// A sum of large numbers that is exact, so that taking a piece out again leaves no residue, and the
/// order of edits leaves no trace.
class ExactSum {
 public:
  ExactSum() = default;
  explicit ExactSum(double value)
      : high_(static_cast<std::int64_t>(value / unit)),
        low_(static_cast<std::int64_t>(value - static_cast<double>(high_) * unit)) {}

  void add(const ExactSum& other, std::int64_t sign) {
    high_ += sign * other.high_;
    low_ += sign * other.low_;
  }
  double value() const { return static_cast<double>(high_) * unit + static_cast<double>(low_); }

 private:
  static constexpr double unit = 0x1p40;

  std::int64_t high_ = 0;
  std::int64_t low_ = 0;
};

/// In grid steps, about the grid's origin.
struct Mass {
  std::int64_t twice_area = 0;
  std::int64_t anchored_pieces = 0;
  ExactSum moment_x;
  ExactSum moment_y;
  ExactSum polar_moment;

  void add(const Mass& other, std::int64_t sign = 1) {
    twice_area += sign * other.twice_area;
    anchored_pieces += sign * other.anchored_pieces;
    moment_x.add(other.moment_x, sign);
    moment_y.add(other.moment_y, sign);
    polar_moment.add(other.polar_moment, sign);
  }
};

struct Piece {
  static constexpr std::uint8_t unknown = 255;

  /// `none` while it is unused.
  std::uint32_t cell = none;
  /// 0 until it has one.
  std::uint32_t island = 0;
  /// Its place in the current search.
  std::uint32_t visit = none;
  /// Whether the edit that made it gave it new boundary.
  bool is_cut = false;
  /// How many pieces lie beyond its portals, as a search last found them. `unknown` before that, and when
  /// they are too many to keep.
  std::uint8_t neighbour_count = unknown;
  std::array<std::uint32_t, 8> neighbours;
  Mass mass;
};

/// The piece of the ring that most closely encloses `point`, or `none` outside the solid.
std::uint32_t piece_at(Region region, GridPoint point);

/// Calls `visit(piece)` once for each piece of a labelled region.
template <class Visit>
void for_each_piece(Region region, Visit visit) {
  for_each_ring(region, [&](std::uint32_t begin, std::uint32_t end) {
    if (end - begin == region.size() || twice_area(region.subspan(begin, end - begin)) > 0) {
      visit(region[begin].piece);
    }
  });
}

class Pieces {
 public:
  /// An edge of the new piece `made` was cut from the earlier piece `source`.
  struct Descent {
    std::uint32_t made;
    std::uint32_t source;
  };

  explicit Pieces(const Allocator* allocator);

  Piece& operator[](std::uint32_t id) { return pieces_[id]; }
  const Piece& operator[](std::uint32_t id) const { return pieces_[id]; }

  /// Makes new pieces of a leaf's region and labels its edges with them. Appends them to `made`, and
  /// the labels that they replaced to `descents`.
  Status label(std::uint32_t cell, std::span<Edge> region, Buffer<std::uint32_t>& made,
               Buffer<Descent>& descents);
  void discard(std::uint32_t id);
  void clear();

  /// Whether the piece, in its cell's region, touches an anchor.
  bool is_anchored(std::uint32_t id, const Cell& cell) const;

  Buffer<GridBox> anchors;

 private:
  struct Loop {
    std::span<Edge> edges;
    Mass mass;
    std::uint32_t piece;
  };

  std::uint32_t owner_of(const Loop& hole) const;

  Buffer<Piece> pieces_;
  /// Unused pieces, linked through `island`.
  std::uint32_t free_ = none;
  Buffer<Loop> loops_;
};

}  // namespace hariko::cells
