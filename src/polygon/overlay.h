// The general boolean operation: any rings in, a finished region out.
#pragma once

#include "hariko/polygon.h"
#include "polygon/noding.h"
#include "polygon/sweep_order.h"

namespace hariko::exact {

/// FillRule's values, and one more for offsetting.
enum class Winding : std::uint8_t { odd, non_zero, positive };

constexpr Winding winding_of(FillRule rule) {
  return rule == FillRule::even_odd ? Winding::odd : Winding::non_zero;
}

struct Operation {
  Boolean boolean = Boolean::unite;
  Winding first = Winding::non_zero;
  Winding second = Winding::non_zero;
};

/// After noding, edges meet only at shared ends. They are grouped into strands, which run from left
/// to right and touch nothing between their ends, so that the sweep has work to do only where the
/// outline turns back or meets something.
class Overlay {
 public:
  explicit Overlay(const Allocator* allocator);

  /// The first `first_count` edges are the first operand, and the rest the second. Where both have an
  /// edge, the result inherits from the first's. `out` is replaced, and must not hold the input.
  Status run(Region rings, std::size_t first_count, const Operation& operation, Buffer<Edge>& out);
  /// For one operand.
  Status run(Region rings, Winding winding, Buffer<Edge>& out) {
    return run(rings, rings.size(), {Boolean::unite, winding}, out);
  }

  /// Replaces the rings from edge `first` on with their non-zero union, given that they all go the same way
  /// round. Neighbours are united first, so that the crossings deep inside a heap are never found.
  Status unite_in_stages(Buffer<Edge>& edges, std::size_t first);

  /// Whether rings from outside, whose edges follow their lines within `bounds`, are a finished region.
  Result<bool> is_finished(Region rings, const GridBox& bounds);

  /// For each ring of the last result, the connected piece that it bounds, counted from 0.
  std::span<const std::uint32_t> ring_pieces() const { return ring_pieces_.span(); }

 private:
  /// A point of the noded rings, and the input edge that leaves it.
  struct Stop {
    GridPoint point;
    std::uint32_t edge;
  };

  struct Strand {
    /// Its end stops. `step` leads from the left one to the right one.
    std::uint32_t left;
    std::uint32_t right;
    std::int32_t step;
    /// The stop that the sweep has reached.
    std::uint32_t reached;
    /// Each operand's change of winding from below to above; once swept, the winding above.
    std::int32_t winding[2];
    /// A kept strand that bounds the same face of the result as the space just above this one, and
    /// the same for the space just below.
    std::uint32_t witness_above = none;
    std::uint32_t witness_below = none;
    /// The kept strand that follows it around the result, and the piece that they bound.
    std::uint32_t next = none;
    std::uint32_t piece = none;
    bool active = false;
    bool kept = false;
    bool solid_above = false;
    bool ends_in_pinch = false;
  };

  /// Where one strand of an input ring gives way to the next.
  struct Joint {
    std::int64_t key;
    std::uint32_t strands[2];
  };

  /// A strand at the current node, and the direction in which it leaves the node.
  struct Spoke {
    GridPoint direction;
    std::uint32_t strand;
    bool starts;
  };

  Status stack_union(Region rings, Buffer<Edge>& stack);
  Status find_strands();
  Status add_strand(std::uint32_t first_stop, std::uint32_t last_stop);
  Status sweep();
  Status gather_spokes(std::span<const Joint> joints);
  void start_strands(std::span<Spoke> starting, GridPoint node);
  bool lies_below(Strand& strand, GridPoint point);
  bool is_solid(const std::int32_t* winding) const;
  void link_kept_spokes();
  Status write_rings(Buffer<Edge>& out);
  void write_strand(const Strand& strand, bool may_extend, Buffer<Edge>& out);

  Region edges_;
  std::size_t first_count_ = 0;
  Operation operation_;
  Noder noder_;
  SweepOrder order_;
  Buffer<Stop> stops_;
  Buffer<Strand> strands_;
  Buffer<Joint> joints_;
  Buffer<Spoke> spokes_;
  /// In the order in which the sweep met them.
  Buffer<std::uint32_t> kept_;
  /// Whether a bend that nothing needs any more was taken out of an edge.
  bool straightened_ = false;
  Buffer<Edge> again_;
  Buffer<Edge> heaped_;
  Buffer<Edge> stage_;
  Buffer<std::uint32_t> ring_pieces_;
};

}  // namespace hariko::exact
