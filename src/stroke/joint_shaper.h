// Makes the ribs of a vector of joints of any kind. Part of the kernel.
#pragma once

#include "stroke/block.h"
#include "stroke/inlining.h"

namespace hariko::HARIKO_ISA {

/// What each lane of a vector is, a bit a lane.
struct Kinds {
  unsigned starts = 0;
  unsigned ends = 0;
  /// Those with two ribs; of them, those with a fan between; and of those, the mitres.
  unsigned split = 0;
  unsigned fanned = 0;
  unsigned mitred = 0;
  unsigned trimmed = 0;
  unsigned exposed = 0;
  /// Those whose segments can neither flip nor overlap each other.
  unsigned smooth = ~0U;
  /// Turns with no fan, and nothing to check or record.
  unsigned plain = 0;
};

inline constexpr std::size_t rib_floats = fringe::rib_size(true) * sizeof(Vertex) / sizeof(float);

/// One lane of a staged vector. Its ribs are for `copy_rib`.
struct Staged {
  const Kinds& kinds;
  std::size_t lane;
  const float* incoming;
  const float* outgoing;

  bool is(unsigned Kinds::* kind) const { return (kinds.*kind >> lane & 1) != 0; }
};

/// Reads and writes up to five vertices, whatever the size of the rib.
inline void copy_rib(const float* rib, Vertex* out) {
  for (std::size_t i = 0; i < rib_floats; i += lanes) {
    load(rib + i).store_unaligned(reinterpret_cast<float*>(out) + i);
  }
}

template <bool Varied>
class JointShaper {
 public:
  /// `left_v` is the V of a stroke's left edge.
  JointShaper(const stroke::Nib& nib, const stroke::Path& path, const Block<Varied>& block, float left_v)
      : nib_(nib), path_(path), block_(block), left_v_(left_v) {
    if constexpr (!Varied) {
      paint(uniform_, broadcast(nib_.uniform.color), Lanes(nib_.uniform.core), Lanes(nib_.uniform.rim));
    }
  }

  /// Everything but the positions. `read` is a `Consecutive` or a `Scattered`.
  template <class Read>
  Ribs ribs_at(Read read, const Joints& joints) const {
    Ribs ribs;
    if constexpr (Varied) {
      paint(ribs, block_.colors_at(read), joints.core, joints.rim);
    } else {
      ribs.colors = {uniform_.colors[0], uniform_.colors[1], uniform_.colors[1], uniform_.colors[0]};
      ribs.vs = uniform_.vs;
    }
    const Lanes us = block_.us_at(read);
    ribs.us = {us, us, us, us};
    return ribs;
  }

  /// Shapes a vector of joints of any kind into `incoming_` and `outgoing_`.
  HARIKO_STEP void stage(Scattered read) {
    Joints joints = block_.joints_at(read);
    const Flags starts = is_start(joints);
    const Flags ends = is_end(joints);
    const Flags caps = starts | ends;
    // Patches are only sure not to overlap while each mitre stays within its own segments.
    const Flags fitting = Varied || path_.patches != nullptr ? fits_apart(joints) : fits_evenly(nib_, joints);
    const Flags mitred = is_mitred(nib_, joints);
    const Flags shared = caps | (fitting & mitred & is_gentle(nib_, joints));
    Kinds kinds = {.starts = bits_of(starts), .ends = bits_of(ends)};
    if (Varied || path_.patches != nullptr) {
      const Flags safe_caps = caps & Flags(!Varied || nib_.style.cap == Cap::round);
      kinds.smooth = bits_of((safe_caps | fitting) & is_steady(nib_, joints));
    }

    Ribs ribs = ribs_at(read, joints);
    Aheads aheads = mitre_aheads(joints);
    Vectors forward = select(starts, joints.out.direction, joints.in.direction);
    const bool turning = !xsimd::all(shared);
    Turns turns;
    if (turning) {
      turns = shape_turns(nib_, joints, mitred, shared);
      aheads = turns.in;
      kinds.split = ~bits_of(shared | (turns.trimmed & turns.pointed & is_gentle(nib_, joints)));
      kinds.fanned = kinds.split & ~bits_of(turns.pointed);
      kinds.mitred = bits_of(mitred);
      kinds.trimmed = bits_of(turns.trimmed);
      kinds.exposed = bits_of(turns.exposed);
      if (Varied || path_.patches != nullptr) {
        kinds.smooth &= ~kinds.split | bits_of(turns.trimmed & is_roomy(nib_, joints));
      }
    }
    if ((kinds.starts | kinds.ends) != 0 && nib_.style.cap != Cap::round) {
      Overhang<Lanes> cap = flat_caps(nib_, joints, starts);
      aheads = {xsimd::select(caps, cap.rim, aheads[0]), xsimd::select(caps, cap.core, aheads[1]),
                xsimd::select(caps, cap.core, aheads[2]), xsimd::select(caps, cap.rim, aheads[3])};
    }
    ribs.positions = rib_positions(joints, forward, aheads);
    if (const Flags mitres = shared & ~caps; xsimd::any(mitres)) {
      // To the bit as in a run, so that the mesh does not depend on where a live pen's calls end.
      const std::array<Vectors, 4> positions = mitre_positions(joints, forward);
      for (std::size_t k = 0; k < 4; ++k) {
        ribs.positions[k] = select(mitres, positions[k], ribs.positions[k]);
      }
    }
    if (turning) {
      stage_outgoing(ribs, joints, turns);
    }
    if (nib_.style.textured) {
      const Flags bent =
          ~shared & ~(turning ? turns.trimmed & turns.pointed & is_gentle(nib_, joints) : shared);
      follow_us(ribs, bent | caps, aheads);
    }
    store_staged(ribs, incoming_);
    if (!Varied && !path_.closed && path_.patches == nullptr) {
      kinds.plain = ~(kinds.starts | kinds.ends | kinds.fanned);
    }
    kinds_ = kinds;
  }

  /// From the last `stage`. Without a fringe, a rib is its two cores.
  const Kinds& kinds() const { return kinds_; }
  Staged staged(std::size_t lane, bool fringed) const {
    const std::size_t first = lane * rib_floats + (fringed ? 0 : rib_floats / 4);
    return {kinds_, lane, incoming_ + first, outgoing_ + first};
  }

 private:
  void paint(Ribs& ribs, Lanes solid, Lanes core, Lanes rim) const {
    const Lanes clear = solid & broadcast(fringe::transparent({}));
    const Lanes left(left_v_ - 0.5F);
    const Lanes to_core = nib_.fringed ? left * core / rim : left;
    const Lanes middle(0.5F);
    ribs.colors = {clear, solid, solid, clear};
    ribs.vs = {middle + left, middle + to_core, middle - to_core, middle - left};
  }

  HARIKO_STEP static void store_staged(const Ribs& ribs, float* out) { store_ribs<true>(ribs, out); }

  /// Moves U with the vertices, so that a texture does not shear.
  void follow_us(Ribs& ribs, Flags where, const Aheads& aheads) const {
    for (std::size_t k = 0; k < 4; ++k) {
      ribs.us[k] = xsimd::select(where, ribs.us[k] + aheads[k] * Lanes(path_.u_rate), ribs.us[k]);
    }
  }

  void stage_outgoing(Ribs ribs, const Joints& joints, const Turns& turns) {
    const std::array<Vectors, 4> positions = rib_positions(joints, joints.out.direction, turns.out);
    // Vertices that meet are reached along different segments, and must not differ by rounding.
    const Flags left_meets = (turns.left & turns.trimmed) | (~turns.left & turns.pointed);
    const Flags right_meets = (turns.left & turns.pointed) | (~turns.left & turns.trimmed);
    for (std::size_t k = 0; k < 4; ++k) {
      ribs.positions[k] = select(k < 2 ? left_meets : right_meets, ribs.positions[k], positions[k]);
    }
    if (nib_.style.textured) {
      follow_us(ribs, Flags(true), turns.out);
    }
    store_staged(ribs, outgoing_);
  }

  const stroke::Nib& nib_;
  const stroke::Path& path_;
  const Block<Varied>& block_;
  float left_v_;
  Ribs uniform_;
  Kinds kinds_;
  alignas(Lanes) float incoming_[lanes * rib_floats + rib_floats];
  alignas(Lanes) float outgoing_[lanes * rib_floats + rib_floats];
};

}  // namespace hariko::HARIKO_ISA
