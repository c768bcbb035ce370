// The fans that fill round caps and the outside of turns.
#pragma once

#include "stroke/nib.h"

namespace hariko::stroke {

/// A half turn is made in at most this many steps.
inline constexpr std::size_t most_arc_steps = 64;

struct Joint {
  Vec2 position;
  Section section;
  float u = 0;
  float u_rate = 0;
  /// The directions of the segments before and after, and `fringe::slope` of them.
  Vec2 in;
  Vec2 out;
  float slope = 0;
};

/// The inside of a turn: its edges meet, or overlap, or end in corners that need a fringe.
enum class Inside : std::uint8_t { trimmed, hidden, exposed };

/// Triangles about a hub, with their fringe. Its vertices go between a joint's two ribs, or on the
/// outer side of a cap's, and its triangles follow once those ribs are written.
class Fan {
 public:
  /// The most that one fan adds.
  static constexpr std::size_t most_vertices = 2 * most_arc_steps + 1;
  static constexpr std::size_t most_indices = 9 * (most_arc_steps + 2);

  Fan(const Nib& nib, const Joint& joint, MeshWriter& writer)
      : nib_(nib), joint_(joint), writer_(writer), size_(fringe::rib_size(nib.fringed)) {}

  /// Follows the incoming rib.
  void add_join_vertices(Join shape, Inside inside);
  /// Follows the outgoing rib. If `checked`, flipped triangles are left out.
  void add_join_triangles(bool checked);
  /// The triangles along the ribs, where there are any. These may overlap.
  void add_inner_triangles();

  void add_cap_vertices(bool at_end);
  void add_cap_triangles(std::uint32_t rib, bool at_end);

 private:
  /// The two vertices on one side of a rib. Without a fringe they are the same one.
  struct Side {
    std::uint32_t core = 0;
    std::uint32_t rim = 0;
  };

  Side side_of(std::uint32_t rib, bool left) const {
    return left ? Side{rib + size_ / 2 - 1, rib} : Side{rib + size_ / 2, rib + size_ - 1};
  }
  Side spoke(std::uint32_t i) const {
    const std::uint32_t core = first_spoke_ + i * size_ / 2;
    return {core, core + size_ / 2 - 1};
  }
  template <class Mapping>
  void add_spoke(Vec2 ray, float bulge, Mapping uv_at);
  template <class Mapping>
  void add_arc(Vec2 from, Vec2 to, Mapping uv_at);
  void sweep(Side from, Side to, bool fills, bool checked);

  const Nib& nib_;
  const Joint& joint_;
  MeshWriter& writer_;
  std::uint32_t size_;
  std::uint32_t first_spoke_ = 0;
  std::uint32_t spokes_ = 0;
  std::uint32_t hub_ = 0;
  bool own_hub_ = false;
  bool exposed_ = false;
  bool left_turn_ = false;
  /// The ribs at which the sweep starts and ends.
  std::uint32_t from_ = 0;
  std::uint32_t to_ = 0;
};

}  // namespace hariko::stroke
