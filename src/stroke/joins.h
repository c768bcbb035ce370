// The joints that one shared rib cannot serve: caps, bevels, arcs, and turns between short segments.
#pragma once

#include "polygon/fringe.h"
#include "stroke/nib.h"

namespace hariko::stroke {

/// How much of a segment the joints at its ends may use up together. What is left keeps rounding
/// from flipping a triangle.
inline constexpr float usable_length = 63.0F / 64;

/// A segment, seen from the joint at one end of it.
struct Arm {
  fringe::Edge<float> edge;
  /// The slope and the rim of the joint at the other end.
  float far_slope = 0;
  float far_rim = 0;
};

struct Joint {
  Vec2 position;
  Section section;
  float u = 0;
  float u_rate = 0;
  float slope = 0;
  Arm in;
  Arm out;
};

/// A rib across the stroke, with each vertex moved along it.
struct Rib {
  Vec2 direction;
  /// For the left rim, left core, right core and right rim.
  std::array<float, 4> ahead{};
};

/// The ribs on which a joint's two segments end.
struct JointRibs {
  Rib in;
  Rib out;
  /// Whether the outer edges meet, so that nothing need be drawn between the ribs.
  bool mitred = false;
  /// Whether the inner edges meet.
  bool trimmed = false;
};

/// A half turn is made in at most this many steps.
inline constexpr std::size_t most_arc_steps = 64;
/// The most that `fill_join` or `round_cap` adds.
inline constexpr std::size_t most_fan_vertices = 2 * most_arc_steps + 1;
inline constexpr std::size_t most_fan_indices = 9 * (most_arc_steps + 2);

/// Fills the outside of a turn, between the mesh's last two ribs. The mesh still ends with the
/// second of them afterwards.
void fill_join(const Nib& nib, const Joint& joint, bool trimmed, MeshWriter& writer);

/// Adds a half disc to the mesh's last rib, which at the start is so again afterwards. The stroke runs in
/// `direction`.
void round_cap(const Nib& nib, const Joint& joint, Vec2 direction, bool at_end, MeshWriter& writer);

/// How far a ramp across the end of `arm` may reach back into it, when its other end has `taken` some.
inline float ramp_room(const Arm& arm, float taken) {
  return fringe::corner_share * (arm.edge.length - std::min(taken, usable_length * arm.edge.length));
}

/// The rib of a butt or square cap: its cores stop half a fringe short, and its rims go as far past.
inline Rib flat_cap(const Nib& nib, const Joint& joint, const Arm& arm, float outward, bool square) {
  const float half_fringe = nib.style.fringe / 2;
  const float extension = square ? joint.section.core + half_fringe : 0;
  const float ramp = std::min(half_fringe, extension + ramp_room(arm, std::abs(arm.far_slope) * arm.far_rim));
  const float rim = (extension + ramp) * outward;
  const float core = (extension - ramp) * outward;
  return {arm.edge.direction, {rim, core, core, rim}};
}

/// How far the inner rim of `arm` stops short of the joint, where it would like to stop `wish` short.
/// `side` is 1 for a left turn and -1 for a right one.
inline float inner_retreat(const Arm& arm, float side, float wish, float covered) {
  const float length = usable_length * arm.edge.length;
  const float mine = std::min(wish, length);
  const float theirs = std::min(std::max(side * arm.far_slope, 0.0F) * arm.far_rim, length);
  const float share = mine + theirs <= length ? mine : length * mine / (mine + theirs);
  return std::min(share, covered);
}

/// Inner edges that cannot meet overlap instead. Each still gives up what is sure to be covered, as
/// two fringes along one edge would thicken it.
inline JointRibs joint_ribs(const Nib& nib, const Joint& joint) {
  const Section& section = joint.section;
  const float side = std::copysign(1.0F, joint.slope);
  const float slope = std::abs(joint.slope);
  const float wish = slope * section.rim;

  // Giving up r leaves a notch r² / 2 rim deep, unless the other segment is long enough to fill it.
  constexpr float notch_tolerances = 4;
  const float unseen = std::sqrt(2 * notch_tolerances * nib.tolerance * section.rim);
  const float corner = section.rim * std::abs(cross(joint.in.edge.direction, joint.out.edge.direction));
  const float backward = std::max(-dot(joint.in.edge.direction, joint.out.edge.direction), 1e-6F);
  const auto covered_by = [&](const Arm& other) {
    return std::max(unseen, (other.edge.length - corner) / backward);
  };
  const float in_rim = inner_retreat(joint.in, side, wish, covered_by(joint.out));
  const float out_rim = inner_retreat(joint.out, side, wish, covered_by(joint.in));

  JointRibs ribs;
  ribs.trimmed = in_rim == wish && out_rim == wish && slope < fringe::reversal_slope;
  ribs.mitred = slope * slope * (nib.mitre_weight + nib.mitre_weight_per_rim * section.rim) <= 1;
  float outer_rim = ribs.mitred ? wish : 0;
  float outer_core = ribs.mitred ? slope * section.core : 0;
  if (!ribs.mitred && nib.style.join != Join::round) {
    // The bevel is an edge with a centred fringe of its own, which meets the sides' at half the turn.
    const auto room = [&](const Arm& arm) {
      return ramp_room(arm, std::max(-side * arm.far_slope, 0.0F) * arm.far_rim);
    };
    const float half_slope = slope / (1 + std::sqrt(1 + slope * slope));
    outer_rim = half_slope * nib.style.fringe / 2;
    outer_core = section.core > 0 ? -std::min({outer_rim, room(joint.in), room(joint.out)}) : 0;
  }
  const auto rib = [&](const Arm& arm, float inner_rim, float way) {
    const float inner_core = std::min(slope * section.core, inner_rim);
    const Rib left_turn = {arm.edge.direction,
                           {-way * inner_rim, -way * inner_core, way * outer_core, way * outer_rim}};
    const auto [a, b, c, d] = left_turn.ahead;
    return side > 0 ? left_turn : Rib{arm.edge.direction, {d, c, b, a}};
  };
  ribs.in = rib(joint.in, in_rim, 1);
  ribs.out = rib(joint.out, out_rim, -1);
  return ribs;
}

}  // namespace hariko::stroke
