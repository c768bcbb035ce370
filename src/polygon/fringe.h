// The anti-aliasing fringe that frames, strokes and cut edges share.
//
// An edge is drawn as two offset lines, centred on it: the core, at full alpha, and the rim, at
// none. This file says where an offset line goes at a corner. Offsets are positive to the left.
#pragma once

#include <algorithm>

#include "core/runtime.h"

namespace hariko::fringe {

/// The templates take floats, or SIMD batches of them, which bring their own forms of these.
using std::copysign;
using std::max;
using std::sqrt;
inline float select(bool condition, float yes, float no) {
  return condition ? yes : no;
}

/// The slope of a turn within 0.8 degrees of a reversal, where the true one overflows.
inline constexpr float reversal_slope = 142;
/// Past this slope, a turn of 120 degrees, a mitred fringe would spike.
inline constexpr float spike_slope = 1.733F;
/// How much of an edge the corner at one end of it may use up.
inline constexpr float corner_share = 0.49F;

template <class Real>
struct Edge {
  /// A unit vector, or zero for an edge of no length.
  Vector2<Real> direction;
  Real length;
};

template <class Real>
Edge<Real> edge_between(Vector2<Real> from, Vector2<Real> to) {
  const Vector2<Real> step = to - from;
  Real length = sqrt(dot(step, step));
  return {step * (Real(1) / max(length, Real(1e-18F))), length};
}

/// The tangent of half the turn between two directions, positive to the left: how far a line that
/// is offset by one unit to the left falls short of the corner.
template <class Real>
Real slope(Vector2<Real> in, Vector2<Real> out) {
  const Real least = Real(1e-4F);
  const Real closeness = Real(1) + dot(in, out);
  const Real sine = cross(in, out);
  return select(closeness < least, copysign(Real(reversal_slope), sine), sine / max(closeness, least));
}

/// From a corner to where its two edges' lines meet, once offset by one unit to the left.
template <class Real>
Vector2<Real> mitre(Vector2<Real> in, Real turn_slope) {
  return perpendicular(in) - in * turn_slope;
}

/// Where an offset line reaches a corner and where it leaves, relative to the corner.
struct Offset {
  Vec2 in;
  Vec2 out;
};

/// The two points differ only on the outside of a sharp turn, which is squared off. On the inside,
/// the point stops short where it would run past the middle of an edge, so that a fringe never
/// twists. The two distances have one sign.
Offset offset_corner(const Edge<float>& in, float in_distance, const Edge<float>& out, float out_distance);

/// The same, for a band that must not narrow: on the inside, where there is no room for a mitre, each
/// line ends square, and the two overlap.
Offset full_width_corner(const Edge<float>& in, const Edge<float>& out, float distance);

}  // namespace hariko::fringe
