// Where a joint's ribs lie, for a vector of joints at a time. Part of the kernel.
#pragma once

#include "polygon/fringe.h"
#include "polygon/rib_kernel.h"
#include "stroke/nib.h"

namespace hariko::HARIKO_ISA {

/// How much of a segment the joints at its ends may use up together. What is left keeps rounding
/// from flipping a triangle.
inline constexpr float usable_length = 63.0F / 64;

/// A segment, seen from the joint at one end of it. It has no length beyond the end of a stroke.
struct Arms {
  Vectors direction;
  Lanes length;
  /// Of the joint at its other end.
  Lanes far_slope;
  Lanes far_rim;
};

struct Joints {
  Vectors position;
  Lanes core;
  Lanes rim;
  Lanes slope;
  Arms in;
  Arms out;
};

/// How far each vertex of a rib lies ahead of its joint, from the left rim to the right one.
using Aheads = std::array<Lanes, 4>;

inline Vectors select(Flags flags, Vectors yes, Vectors no) {
  return {xsimd::select(flags, yes.x, no.x), xsimd::select(flags, yes.y, no.y)};
}

/// The rib that two segments share, on the line that halves their turn.
inline Aheads mitre_aheads(const Joints& joints) {
  const Lanes rim = joints.slope * joints.rim;
  const Lanes core = joints.slope * joints.core;
  return {-rim, -core, core, rim};
}

inline std::array<Vectors, 4> rib_positions(const Joints& joints, Vectors forward, const Aheads& aheads) {
  Vectors to_rim = perpendicular(forward) * joints.rim;
  Vectors to_core = perpendicular(forward) * joints.core;
  Vectors centre = joints.position;
  return {centre + (forward * aheads[0] + to_rim), centre + (forward * aheads[1] + to_core),
          centre + (forward * aheads[2] - to_core), centre + (forward * aheads[3] - to_rim)};
}

inline std::array<Vectors, 4> mitre_positions(const Joints& joints, Vectors forward) {
  Vectors mitre = {-forward.y - forward.x * joints.slope, forward.x - forward.y * joints.slope};
  Vectors to_rim = mitre * joints.rim;
  Vectors to_core = mitre * joints.core;
  Vectors centre = joints.position;
  return {centre + to_rim, centre + to_core, centre - to_core, centre - to_rim};
}

inline Flags is_start(const Joints& joints) {
  return joints.in.length == Lanes(0);
}

inline Flags is_end(const Joints& joints) {
  return joints.out.length == Lanes(0);
}

inline Flags is_mitred(const stroke::Nib& nib, const Joints& joints) {
  return stroke::is_mitred(nib, joints.slope, joints.rim);
}

/// Whether a mitre leaves some of the arm's inner edge, whatever becomes of the joint at its far end.
inline Flags fits(const Joints& joints, const Arms& arm) {
  const Lanes worst = xsimd::max(xsimd::abs(joints.slope), xsimd::abs(joints.slope + arm.far_slope));
  return worst * xsimd::max(joints.rim, arm.far_rim) < arm.length * Lanes(usable_length);
}

inline Flags fits_apart(const Joints& joints) {
  return fits(joints, joints.in) & fits(joints, joints.out);
}

/// The same for a stroke of one width, where a joint is sure of half of each. Where it zigzags,
/// an inner edge may run on along the outside of the next mitre.
inline Flags fits_evenly(const stroke::Nib& nib, const Joints& joints) {
  const Lanes side = joints.slope & Lanes(-0.0F);
  const Lanes own = joints.slope ^ side;
  const auto fits_in = [&](const Arms& arm) {
    const Lanes far = arm.far_slope ^ side;
    const Lanes counted = far & Lanes((far >= Lanes(-nib.pointed_slope)).data);
    return own + xsimd::min(own, counted) < arm.length * Lanes(nib.slope_per_length);
  };
  return fits_in(joints.in) & fits_in(joints.out);
}

/// A quick test, passed only by gentle mitres of such a stroke that fit.
inline Flags is_modest(const stroke::Nib& nib, const Joints& joints) {
  const Lanes room = xsimd::min(joints.in.length, joints.out.length) * Lanes(nib.slope_per_length / 2);
  return xsimd::abs(joints.slope) < xsimd::min(room, Lanes(nib.ordinary_slope));
}

/// Edges that are not parallel, or are far from the origin, are only safe from rounding if their
/// sides are long enough.
inline Flags is_steady(const stroke::Nib& nib, const Joints& joints) {
  const Lanes coarsest =
      (xsimd::abs(joints.position.x) + xsimd::abs(joints.position.y) + joints.rim) * Lanes(0x1p-15F);
  const Lanes fringe(nib.style.fringe);
  const Lanes core = xsimd::select(joints.core > Lanes(0), joints.core, fringe);
  const Lanes strip = nib.fringed ? xsimd::min(core, fringe) : core;
  const auto steady = [&](const Arms& arm) {
    const Lanes growth = xsimd::abs(arm.far_rim - joints.rim);
    return (arm.length * strip > coarsest * (strip + growth)) & (arm.length > growth + growth);
  };
  return (strip > coarsest) & (steady(joints.in) | (joints.in.length == Lanes(0))) &
         (steady(joints.out) | (joints.out.length == Lanes(0)));
}

/// A rib that bends needs longer segments than a straight one, unless their edges are parallel.
inline Flags is_roomy(const stroke::Nib& nib, const Joints& joints) {
  const auto roomy = [&](const Arms& arm) {
    const Lanes growth = xsimd::abs(arm.far_rim - joints.rim);
    const Lanes taken =
        (xsimd::abs(joints.slope) + xsimd::abs(arm.far_slope)) * xsimd::max(joints.rim, arm.far_rim);
    return (growth == Lanes(0)) | (arm.length > Lanes(2) * (taken + growth + Lanes(nib.style.fringe)));
  };
  return roomy(joints.in) & roomy(joints.out);
}

inline Flags is_gentle(const stroke::Nib& nib, const Joints& joints) {
  return xsimd::abs(joints.slope) < Lanes(nib.shared_rib_slope);
}

/// How far a joint's inner core may stop short. One that would take a whole segment leaves room for a
/// ramp across the segment's other end.
template <class Real>
Real core_limit(const stroke::Nib& nib, Real length, Real wish) {
  using fringe::select;
  using std::max;
  using std::min;
  const Real held_back = max(length - Real(1.05F * nib.style.fringe), length * Real(0.5F));
  return select(wish < Real(usable_length) * length, wish, min(held_back, Real(usable_length) * length));
}

/// How far a ramp across the end of a segment may reach back into it, given its other end's wish.
template <class Real>
Real ramp_room(const stroke::Nib& nib, Real length, Real far_wish) {
  return Real(fringe::corner_share) * (length - core_limit(nib, length, far_wish));
}

/// How far past its joint a cap's vertices lie.
template <class Real>
struct Overhang {
  Real rim;
  Real core;
};

/// A flat cap's cores stop half a fringe short, and its rims go as far past.
template <class Real>
Overhang<Real> flat_cap(const stroke::Nib& nib, Real core, Real length, Real far_wish) {
  using std::min;
  const Real half_fringe(nib.style.fringe / 2);
  const Real extension = nib.style.cap == Cap::square ? core + half_fringe : Real(0);
  const Real ramp = min(half_fringe, extension + ramp_room(nib, length, far_wish));
  return {extension + ramp, extension - ramp};
}

/// How far ahead, for the `caps` lanes.
inline Overhang<Lanes> flat_caps(const stroke::Nib& nib, const Joints& joints, Flags starts) {
  const Lanes far_wish = xsimd::abs(xsimd::select(starts, joints.out.far_slope * joints.out.far_rim,
                                                  joints.in.far_slope * joints.in.far_rim));
  const Overhang<Lanes> cap = flat_cap(nib, joints.core, joints.in.length + joints.out.length, far_wish);
  const Lanes outward = xsimd::select(starts, Lanes(-1), Lanes(1));
  return {cap.rim * outward, cap.core * outward};
}

/// Whether ribs would draw enough of the stroke's edge twice, or leave it bare, to be worth an outline.
inline Flags is_crowded(const stroke::Nib& nib, const Joints& joints, Flags beside_cap) {
  // In fringes: how far an inner corner may poke past a segment, and past one that ends in a cap, which
  // hides none of it; how long a segment may lie on the next; and the area that a zigzag's fans may share.
  constexpr float most_poke = 2.5F;
  constexpr float most_bare_poke = 1;
  constexpr float most_retraced = 6;
  constexpr float most_piled = 2;
  const Lanes fringe(nib.style.fringe);
  const Lanes side = joints.slope & Lanes(-0.0F);
  const Lanes slope = joints.slope ^ side;
  const Lanes turn = xsimd::min(slope, Lanes(1));
  const Lanes shorter = xsimd::min(joints.in.length, joints.out.length);
  const Lanes allowed = fringe * xsimd::select(beside_cap, Lanes(most_bare_poke), Lanes(most_poke));
  const Flags crowded = (joints.rim * turn - shorter > allowed) |
                        (xsimd::min(shorter, slope * fringe * Lanes(0.5F)) > fringe * Lanes(most_retraced));
  if (nib.style.join == Join::miter) {
    return crowded;
  }
  const Lanes zigzag = xsimd::min(turn, -xsimd::max(joints.in.far_slope ^ side, joints.out.far_slope ^ side));
  const Lanes longer = xsimd::max(joints.in.length, joints.out.length);
  return crowded | ((joints.rim * zigzag - longer) * joints.rim > fringe * fringe * Lanes(most_piled));
}

/// The ribs on which the two segments end, where they cannot share one.
struct Turns {
  Aheads in;
  Aheads out;
  Flags left;
  /// Whether the inner edges meet, and whether the outer ones do.
  Flags trimmed;
  Flags pointed;
  /// Whether each segment ends as in a butt cap, as the other is too short to hide its inner corner.
  Flags exposed;
};

/// How far an arm's inner rim may stop short of the joint, where it would like to stop `wish` short.
inline Lanes fair_retreat(const Arms& arm, Lanes side, Lanes wish) {
  const Lanes length = Lanes(usable_length) * arm.length;
  const Lanes far_wish = xsimd::max(side * arm.far_slope, Lanes(0)) * arm.far_rim;
  return xsimd::min(wish, xsimd::max(length - far_wish, length * Lanes(0.5F)));
}

/// Inner edges that cannot meet overlap instead. Each still gives up what is sure to be covered, as two
/// fringes along one edge would thicken it. The `shared` lanes come out as plain mitres.
inline Turns shape_turns(const stroke::Nib& nib, const Joints& joints, Flags mitred, Flags shared) {
  const Lanes zero(0);
  const Lanes side = xsimd::copysign(Lanes(1), joints.slope);
  const Lanes slope = xsimd::abs(joints.slope);
  const Lanes wish = slope * joints.rim;
  const Lanes core_wish = slope * joints.core;

  // Giving up r leaves a notch r² / 2 rim deep, unless the other segment is long enough to fill it.
  constexpr float notch_tolerances = 4;
  const Lanes unseen = xsimd::sqrt(Lanes(2 * notch_tolerances * nib.tolerance) * joints.rim);
  const Lanes corner = joints.rim * xsimd::abs(cross(joints.in.direction, joints.out.direction));
  const Lanes reach = Lanes(1) / xsimd::max(-dot(joints.in.direction, joints.out.direction), Lanes(1e-6F));
  const auto retreat = [&](const Arms& arm, const Arms& other) {
    const Lanes covered = xsimd::max(unseen, (other.length - corner) * reach);
    return xsimd::select(shared, wish, xsimd::min(fair_retreat(arm, side, wish), covered));
  };
  const Lanes in_retreat = retreat(joints.in, joints.out);
  const Lanes out_retreat = retreat(joints.out, joints.in);

  Turns turns;
  turns.left = side > zero;
  turns.trimmed = (xsimd::min(in_retreat, out_retreat) == wish) & (slope < Lanes(fringe::reversal_slope));
  const Flags deep = (core_wish > Lanes(stroke::exposed_tolerances * nib.tolerance)) &
                     (slope > Lanes(stroke::exposed_slope)) &
                     (joints.core > Lanes(stroke::exposed_core * nib.style.fringe));
  const Flags pokes = corner > xsimd::min(joints.in.length, joints.out.length);
  turns.exposed = Flags(nib.style.join != Join::round) & ~turns.trimmed & deep & pokes;
  turns.pointed = mitred & ~turns.exposed;
  Lanes outer_rim = xsimd::select(turns.pointed, wish, zero);
  Lanes outer_core = xsimd::select(turns.pointed, core_wish, zero);
  const auto core_retreat = [&](const Arms& arm, Lanes rim_retreat) {
    const Lanes limit = xsimd::min(rim_retreat, core_limit(nib, arm.length, wish));
    return xsimd::select(shared, core_wish, xsimd::min(core_wish, limit));
  };
  std::array<Lanes, 2> inner_rims = {-in_retreat, -out_retreat};
  std::array<Lanes, 2> inner_cores = {-core_retreat(joints.in, in_retreat),
                                      -core_retreat(joints.out, out_retreat)};
  if (nib.style.join != Join::round && !xsimd::all(turns.pointed)) {
    // A bevel is an edge with a centred fringe of its own, which meets the sides' at half the turn.
    const auto outer_room = [&](const Arms& arm) {
      return ramp_room(nib, arm.length, xsimd::max(-side * arm.far_slope, zero) * arm.far_rim);
    };
    const Lanes half_fringe(nib.style.fringe / 2);
    const Lanes lead = xsimd::select(
        mitred, half_fringe, half_fringe * slope / (Lanes(1) + xsimd::sqrt(Lanes(1) + slope * slope)));
    const Lanes lag = xsimd::min(lead, xsimd::min(outer_room(joints.in), outer_room(joints.out)));
    outer_rim = xsimd::select(turns.pointed, outer_rim, lead);
    outer_core = xsimd::select(turns.pointed | (joints.core == zero), outer_core, -lag);
    for (std::size_t i = 0; i < 2; ++i) {
      const Lanes ramp = xsimd::min(half_fringe, -inner_cores[i]);
      inner_rims[i] = xsimd::select(turns.exposed, ramp, inner_rims[i]);
      inner_cores[i] = xsimd::select(turns.exposed, -ramp, inner_cores[i]);
    }
  }
  const auto across = [&](Lanes inner_rim, Lanes inner_core, Lanes far_core, Lanes far_rim) {
    return Aheads{
        xsimd::select(turns.left, inner_rim, far_rim), xsimd::select(turns.left, inner_core, far_core),
        xsimd::select(turns.left, far_core, inner_core), xsimd::select(turns.left, far_rim, inner_rim)};
  };
  turns.in = across(inner_rims[0], inner_cores[0], outer_core, outer_rim);
  turns.out = across(-inner_rims[1], -inner_cores[1], -outer_core, -outer_rim);
  return turns;
}

}  // namespace hariko::HARIKO_ISA
