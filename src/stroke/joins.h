// The fans that fill round caps and the outside of turns: triangles about a hub, with their fringe.
#pragma once

#include "stroke/nib.h"

namespace hariko::stroke {

/// The most that one fan adds, apart from ribs.
inline constexpr std::size_t most_fan_vertices = 2 * most_arc_steps + 1;
inline constexpr std::size_t most_fan_indices = 9 * (most_arc_steps + 2);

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

struct Turn {
  Join shape = Join::bevel;
  Inside inside = Inside::trimmed;
  /// Whether a triangle of the fan could flip, and must then be left out.
  bool checked = true;
};

/// Follows a joint's incoming rib, and ends with a copy of its outgoing one. Returns how many of the
/// triangles are the fan's; the rest lie along the ribs, and may overlap.
std::size_t write_join(const Nib& nib, const Joint& joint, Turn turn, const void* outgoing_rib,
                       MeshWriter& writer);

/// At the end of a stroke this follows its last rib. At the start it ends with a copy of `first_rib`.
void write_round_cap(const Nib& nib, const Joint& joint, const void* first_rib, MeshWriter& writer);

}  // namespace hariko::stroke
