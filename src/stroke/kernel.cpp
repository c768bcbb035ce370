// Joints are measured a block at a time, then shaped a vector at a time.
// An ordinary joint is one rib that its two segments share, and a vector of those
// goes straight into the mesh; any other vector is staged, and copied out joint by joint.
#include "stroke/kernel.h"

#include <bit>

#include "stroke/block.h"

namespace hariko::HARIKO_ISA {
namespace {

using namespace stroke;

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
};

template <bool Varied, bool Fringed>
class JointWriter {
 public:
  JointWriter(const Nib& nib, const Path& path, MeshWriter& writer)
      : nib_(nib),
        path_(path),
        writer_(writer),
        pattern_(fringe::link_pattern(Fringed, writer.format().clockwise)),
        end_patterns_{fringe::end_pattern(false, writer.format().clockwise),
                      fringe::end_pattern(true, writer.format().clockwise)},
        block_(nib, path) {}

  Status write(std::ptrdiff_t first, std::ptrdiff_t last) {
    if constexpr (!Varied) {
      paint(uniform_, broadcast(nib_.uniform.color), Lanes(nib_.uniform.core), Lanes(nib_.uniform.rim));
    }
    smooth_before_ = first == 0 || *path_.smooth_before;
    for (origin_ = first; origin_ < last; origin_ += block_size) {
      const std::ptrdiff_t count = std::min(block_size, last - origin_);
      block_.measure(origin_, count);
      for (std::ptrdiff_t i = write_ordinary(0, count); i < count; i = write_ordinary(i + lanes, count)) {
        block_.sum_us(i + lanes);
        HARIKO_TRY(write_mixed(i, std::min(lanes, count - i)));
      }
    }
    if constexpr (Varied) {
      *path_.smooth_before = smooth_before_;
    }
    return {};
  }

 private:
  static constexpr std::uint32_t rib_size = fringe::rib_size(Fringed);
  static constexpr std::uint32_t link_size = fringe::link_size(Fringed);
  static constexpr std::uint32_t end_size = 6;
  /// The room that a joint with no fan may need.
  static constexpr std::size_t joint_vertices = 2 * rib_size;
  static constexpr std::size_t joint_indices = link_size + 2 * end_size;

  void paint(Ribs& ribs, Lanes solid, Lanes core, Lanes rim) const {
    const Lanes clear = solid & broadcast(fringe::transparent({}));
    const Lanes left(writer_.v(1) - 0.5F);
    const Lanes to_core = Fringed ? left * core / rim : left;
    const Lanes middle(0.5F);
    ribs.colors = {clear, solid, solid, clear};
    ribs.vs = {middle + left, middle + to_core, middle - to_core, middle - left};
  }

  /// Everything but the positions.
  Ribs ribs_at(std::ptrdiff_t i, const Joints& joints) const {
    Ribs ribs;
    if constexpr (Varied) {
      paint(ribs, load(path_.color + origin_ + i), joints.core, joints.rim);
    } else {
      ribs.colors = {uniform_.colors[0], uniform_.colors[1], uniform_.colors[1], uniform_.colors[0]};
      ribs.vs = uniform_.vs;
    }
    const Lanes us = block_.us_at(i);
    ribs.us = {us, us, us, us};
    return ribs;
  }

  /// Writes whole vectors of ordinary joints and flat caps for as long as they last, and returns where it
  /// stopped.
  std::ptrdiff_t write_ordinary(std::ptrdiff_t i, std::ptrdiff_t count) {
    if (path_.patches != nullptr || (origin_ + i == 0 && path_.closed)) {
      return i;
    }
    while (i + lanes <= count && smooth_before_ && has_room(lanes)) {
      const unsigned ordinary = ordinary_lanes(block_.joints_at(i));
      if (ordinary == first_lanes(lanes)) {
        const std::ptrdiff_t most = has_room(fringe::max_links) ? fringe::max_links : lanes;
        i = write_mitres(i, std::min(count, i + most));
      } else if (!Varied && write_capped(i, ordinary)) {
        i += lanes;
      } else {
        break;
      }
    }
    return i;
  }

  unsigned ordinary_lanes(const Joints& joints) const {
    const Flags ordinary = fits(joints, joints.in) & fits(joints, joints.out) & is_mitred(nib_, joints) &
                           is_gentle(nib_, joints);
    return bits_of(Varied ? ordinary & is_steady(nib_, joints) : ordinary);
  }

  /// A quicker test, which passes up some vectors that `ordinary_lanes` would take.
  bool is_surely_ordinary(const Joints& joints) const {
    if constexpr (Varied) {
      return ordinary_lanes(joints) == first_lanes(lanes);
    } else {
      const Lanes far = xsimd::max(xsimd::abs(joints.in.far_slope), xsimd::abs(joints.out.far_slope));
      const Lanes both = xsimd::abs(joints.slope) + far;
      const Lanes room = xsimd::min(joints.in.length, joints.out.length) * Lanes(nib_.slope_per_length);
      return bits_of((both < room) & (xsimd::abs(joints.slope) < Lanes(nib_.ordinary_slope))) ==
             first_lanes(lanes);
    }
  }

  /// Starts with a vector that is known to be ordinary, and returns where it stopped.
  std::ptrdiff_t write_mitres(std::ptrdiff_t first, std::ptrdiff_t stop) {
    Vertex* out = writer_.next_vertex();
    std::ptrdiff_t i = first;
    do {
      block_.sum_us(i + lanes);
      const Joints joints = block_.joints_at(i);
      const Vectors to_rim = mitre_offset(joints.in.direction, joints.slope, joints.rim);
      const Vectors to_core = mitre_offset(joints.in.direction, joints.slope, joints.core);
      const Vectors centre = joints.position;
      Ribs ribs = ribs_at(i, joints);
      ribs.positions = {centre + to_rim, centre + to_core, centre - to_core, centre - to_rim};
      store_ribs<Fringed>(ribs, out);
      out += lanes * rib_size;
      i += lanes;
    } while (i + lanes <= stop && is_surely_ordinary(block_.joints_at(i)));
    link_ribs(writer_, pattern_, writer_.next_id() - rib_size, (i - first) * link_size);
    writer_.wrote_vertices((i - first) * rib_size);
    return i;
  }

  /// Does nothing, and says so, unless the joints that are not `ordinary` are all flat caps.
  bool write_capped(std::ptrdiff_t i, unsigned ordinary) {
    const Joints joints = block_.joints_at(i);
    const Flags starts = joints.in.length == Lanes(0);
    const Flags ends = joints.out.length == Lanes(0);
    const Kinds kinds = {.starts = bits_of(starts), .ends = bits_of(ends)};
    if ((ordinary | (kinds.starts ^ kinds.ends)) != first_lanes(lanes) || nib_.style.cap == Cap::round ||
        nib_.style.textured) {
      return false;
    }
    block_.sum_us(i + lanes);
    const Vectors forward = select(starts, joints.out.direction, joints.in.direction);
    const CapAheads cap = flat_caps(nib_, joints, starts, starts | ends);
    const Vectors to_rim = mitre_offset(forward, joints.slope, joints.rim);
    const Vectors to_core = mitre_offset(forward, joints.slope, joints.core);
    const Vectors rim = forward * cap.rim;
    const Vectors core = forward * cap.core;
    const Vectors centre = joints.position;
    Ribs ribs = ribs_at(i, joints);
    ribs.positions = {centre + (rim + to_rim), centre + (core + to_core), centre + (core - to_core),
                      centre + (rim - to_rim)};
    store_ribs<Fringed>(ribs, writer_.next_vertex());
    write_runs(i, lanes, kinds, true);
    return true;
  }

  /// Whether none of these joints would turn the page if they were written one by one.
  bool has_room(std::size_t joints, std::size_t fans = 0) const {
    return writer_.has_room(joints * joint_vertices + fans * Fan::most_vertices,
                            joints * joint_indices + fans * Fan::most_indices);
  }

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
    store_ribs<Fringed>(ribs, outgoing_);
  }

  bool can_write_runs(std::ptrdiff_t count, const Kinds& kinds) const {
    const bool flat_caps = (kinds.starts & kinds.ends) == 0 &&
                           ((kinds.starts | kinds.ends) == 0 || nib_.style.cap != Cap::round);
    const bool smooth = smooth_before_ && (~kinds.smooth & first_lanes(count)) == 0;
    return !path_.closed && path_.patches == nullptr && flat_caps && smooth &&
           has_room(count, std::popcount(kinds.fanned));
  }

  Status write_mixed(std::ptrdiff_t i, std::ptrdiff_t count) {
    const Joints joints = block_.joints_at(i);
    const Flags starts = joints.in.length == Lanes(0);
    const Flags ends = joints.out.length == Lanes(0);
    const Flags caps = starts | ends;
    const Flags fitting = fits(joints, joints.in) & fits(joints, joints.out);
    const Flags mitred = is_mitred(nib_, joints);
    const Flags shared = caps | (fitting & mitred & is_gentle(nib_, joints));
    const unsigned present = first_lanes(count);
    Kinds kinds = {.starts = bits_of(starts) & present, .ends = bits_of(ends) & present};
    if (Varied || path_.patches != nullptr) {
      const Flags safe_caps = caps & Flags(!Varied || nib_.style.cap == Cap::round);
      kinds.smooth = bits_of((safe_caps | fitting) & is_steady(nib_, joints));
    }

    Ribs ribs = ribs_at(i, joints);
    Aheads aheads = mitre_aheads(joints);
    const Vectors forward = select(starts, joints.out.direction, joints.in.direction);
    const bool turning = (~bits_of(shared) & present) != 0;
    Turns turns;
    if (turning) {
      turns = shape_turns(nib_, joints, mitred, shared);
      aheads = turns.in;
      kinds.split = ~bits_of(shared | (turns.trimmed & turns.pointed & is_gentle(nib_, joints))) & present;
      kinds.fanned = kinds.split & ~bits_of(turns.pointed);
      kinds.mitred = bits_of(mitred);
      kinds.trimmed = bits_of(turns.trimmed);
      kinds.exposed = bits_of(turns.exposed);
      if (Varied || path_.patches != nullptr) {
        kinds.smooth &= ~kinds.split | bits_of(turns.trimmed & is_roomy(nib_, joints));
      }
    }
    if ((kinds.starts | kinds.ends) != 0 && nib_.style.cap != Cap::round) {
      const CapAheads cap = flat_caps(nib_, joints, starts, caps);
      aheads = {xsimd::select(caps, cap.rim, aheads[0]), xsimd::select(caps, cap.core, aheads[1]),
                xsimd::select(caps, cap.core, aheads[2]), xsimd::select(caps, cap.rim, aheads[3])};
    }
    ribs.positions = rib_positions(joints, forward, aheads);
    if (turning) {
      stage_outgoing(ribs, joints, turns);
    }
    if (nib_.style.textured) {
      const Flags bent =
          ~shared & ~(turning ? turns.trimmed & turns.pointed & is_gentle(nib_, joints) : shared);
      follow_us(ribs, bent | caps, aheads);
    }

    const bool simple = can_write_runs(count, kinds);
    const bool in_place = simple && kinds.split == 0;
    store_ribs<Fringed>(ribs, in_place ? static_cast<void*>(writer_.next_vertex()) : incoming_);
    if (simple) {
      write_runs(i, count, kinds, in_place);
      return {};
    }
    for (std::ptrdiff_t lane = 0; lane < count; ++lane) {
      HARIKO_TRY(write_joint(i + lane, lane, kinds));
    }
    return {};
  }

  void add_rib(const float* staged, std::ptrdiff_t lane) {
    std::memcpy(static_cast<void*>(writer_.next_vertex()), staged + lane * rib_floats,
                rib_size * sizeof(Vertex));
    writer_.wrote_vertices(rib_size);
  }

  void add_end_fringe(std::uint32_t rib, bool at_end) {
    if constexpr (Fringed) {
      link_ribs(writer_, end_patterns_[at_end ? 1 : 0], rib, end_size);
    }
  }

  /// Turns and flat caps, for which there is room. The same as `write_joint` on each.
  void write_runs(std::ptrdiff_t i, std::ptrdiff_t count, const Kinds& kinds, bool in_place) {
    const unsigned stops = kinds.ends | kinds.split | (1U << (count - 1));
    for (std::ptrdiff_t lane = 0; lane < count;) {
      const std::ptrdiff_t last = lane + std::countr_zero(stops >> lane);
      const bool starts = (kinds.starts >> lane & 1) != 0;
      const std::uint32_t first_rib = writer_.next_id();
      if (starts) {
        add_end_fringe(first_rib, false);
      }
      link_ribs(writer_, pattern_, starts ? first_rib : first_rib - rib_size,
                (last - lane + (starts ? 0 : 1)) * link_size);
      if (in_place) {
        writer_.wrote_vertices((last + 1 - lane) * rib_size);
      }
      for (; !in_place && lane <= last; ++lane) {
        add_rib(incoming_, lane);
      }
      if ((kinds.split >> last & 1) != 0) {
        write_turn(i + last, last, kinds);
      } else if ((kinds.ends >> last & 1) != 0) {
        add_end_fringe(writer_.next_id() - rib_size, true);
      }
      lane = last + 1;
    }
  }

  /// Into room that `write_joint` reserved.
  void end_patch(float turn, bool smooth) {
    if (path_.patches != nullptr) {
      path_.patches->push_reserved({writer_.mark().index_byte / writer_.index_size() / 3, turn, smooth});
    }
  }

  std::size_t recorded_bytes() const { return path_.patches == nullptr ? 0 : writer_.mark().index_byte; }

  /// For triangles from index byte `at` on that may overlap one another.
  void end_patches_singly(std::size_t at) {
    const std::size_t triangle_bytes = 3 * writer_.index_size();
    while (at < recorded_bytes()) {
      at += triangle_bytes;
      path_.patches->push_reserved({at / triangle_bytes});
    }
  }

  Status write_joint(std::ptrdiff_t i, std::ptrdiff_t lane, const Kinds& kinds) {
    const auto is = [&](unsigned kind) { return (kind >> lane & 1) != 0; };
    const bool first = is(kinds.starts) || origin_ + i == 0;
    const bool dot = is(kinds.starts & kinds.ends);
    const bool round_cap = is(kinds.starts | kinds.ends) && nib_.style.cap == Cap::round;
    const std::size_t fans = dot ? 2 : (round_cap || is(kinds.fanned) ? 1 : 0);
    HARIKO_TRY(writer_.reserve(joint_vertices + fans * Fan::most_vertices,
                               joint_indices + fans * Fan::most_indices, first ? 0 : rib_size));
    HARIKO_GROW(path_.patches == nullptr || path_.patches->reserve_more(joint_indices));
    const bool smooth = is(kinds.smooth);
    if (dot) {
      write_dot(block_.joint_at(i));
    } else if (is(kinds.starts)) {
      write_cap(block_.joint_at(i), nib_.style.cap, false, [&] { add_rib(incoming_, lane); });
    } else {
      add_rib(incoming_, lane);
      if (!first) {
        link_last_rib(smooth && smooth_before_, std::abs(block_.slope_at(i)));
      }
      if (is(kinds.ends)) {
        write_cap(block_.joint_at(i), nib_.style.cap, true, [] {});
      } else if (is(kinds.split) && !(path_.closed && origin_ + i == path_.count - 1)) {
        // A closed path's last joint only ends its last segment; the first has drawn the turn.
        write_turn(i, lane, kinds);
      }
    }
    end_patch(0, smooth && !is(kinds.ends));
    smooth_before_ = smooth;
    return {};
  }

  void link_last_rib(bool smooth, float turn) {
    const bool checked = Varied && !smooth;
    const MeshMark start = checked ? writer_.mark() : MeshMark{};
    link_ribs(writer_, pattern_, writer_.next_id() - 2 * rib_size, link_size);
    if (checked && writer_.collapse_flipped(start)) {
      end_patches_singly(start.index_byte);
    }
    end_patch(turn, smooth);
  }

  void write_turn(std::ptrdiff_t i, std::ptrdiff_t lane, const Kinds& kinds) {
    const auto is = [&](unsigned kind) { return (kind >> lane & 1) != 0; };
    if (!is(kinds.fanned)) {
      add_rib(outgoing_, lane);
      return;
    }
    const Joint joint = block_.joint_at(i);
    const Join unmitred = nib_.style.join == Join::round ? Join::round : Join::bevel;
    Fan fan(nib_, joint, writer_);
    fan.add_join_vertices(
        is(kinds.mitred) ? Join::miter : unmitred,
        is(kinds.trimmed) ? Inside::trimmed : (is(kinds.exposed) ? Inside::exposed : Inside::hidden));
    add_rib(outgoing_, lane);
    const bool arc = nib_.style.join == Join::round;
    std::size_t singles = recorded_bytes();
    // Only rounding could flip a short arc of one width, and the caller sees to that.
    fan.add_join_triangles(Varied || !arc || std::abs(joint.slope) > 1);
    if (arc) {
      end_patch(0, is(kinds.smooth));
      singles = recorded_bytes();
    }
    fan.add_inner_triangles();
    end_patches_singly(singles);
  }

  /// A stroke goes on from its last rib, so `add_first_rib` comes after a start cap's other vertices.
  template <class AddRib>
  void write_cap(const Joint& joint, Cap cap, bool at_end, AddRib add_first_rib) {
    const std::uint32_t last_rib = writer_.next_id() - rib_size;
    Fan fan(nib_, joint, writer_);
    if (cap == Cap::round) {
      fan.add_cap_vertices(at_end);
    }
    add_first_rib();
    const std::uint32_t rib = at_end ? last_rib : writer_.next_id() - rib_size;
    const MeshMark start = writer_.mark();
    if (cap == Cap::round) {
      fan.add_cap_triangles(rib, at_end);
    } else {
      add_end_fringe(rib, at_end);
    }
    if (Varied && cap != Cap::round) {
      writer_.collapse_flipped(start);
    }
    end_patch(0, true);
  }

  void write_dot(Joint joint) {
    joint.in = joint.out = {1, 0};
    const Section& section = joint.section;
    const bool square = nib_.style.cap == Cap::square;
    const auto add_dot_rib = [&](float way) {
      for (std::uint32_t k = Fringed ? 0 : 1; k < (Fringed ? 4 : 3); ++k) {
        const bool rim = k == 0 || k == 3;
        const float distance = rim ? section.rim : section.core;
        const Vec2 offset = {square ? way * distance : 0, k < 2 ? distance : -distance};
        writer_.add_vertex(joint.position + offset, rim ? fringe::transparent(section.color) : section.color,
                           {joint.u + offset.x * joint.u_rate, section.v_at(offset.y)});
      }
    };
    write_cap(joint, square ? Cap::square : Cap::round, false, [&] { add_dot_rib(-1); });
    if (square) {
      add_dot_rib(1);
      link_last_rib(true, 0);
    }
    write_cap(joint, square ? Cap::square : Cap::round, true, [] {});
  }

  static constexpr std::size_t rib_floats = rib_size * sizeof(Vertex) / sizeof(float);

  const Nib& nib_;
  const Path& path_;
  MeshWriter& writer_;
  const std::uint16_t* pattern_;
  std::array<const std::uint16_t*, 2> end_patterns_;
  /// The node at which the block starts.
  std::ptrdiff_t origin_ = 0;
  bool smooth_before_ = true;
  Ribs uniform_;
  Block<Varied> block_;
  alignas(Lanes) float incoming_[lanes * rib_floats];
  alignas(Lanes) float outgoing_[lanes * rib_floats];
};

template <bool Varied, bool Fringed>
[[gnu::flatten]] Status write_with(const Nib& nib, const Path& path, std::ptrdiff_t first,
                                   std::ptrdiff_t last, MeshWriter& writer) {
  return JointWriter<Varied, Fringed>(nib, path, writer).write(first, last);
}

}  // namespace

Status write_joints(const Nib& nib, const Path& path, std::ptrdiff_t first, std::ptrdiff_t last,
                    MeshWriter& writer) {
  if (path.rim != nullptr) {
    return (nib.fringed ? write_with<true, true> : write_with<true, false>)(nib, path, first, last, writer);
  }
  return (nib.fringed ? write_with<false, true> : write_with<false, false>)(nib, path, first, last, writer);
}

}  // namespace hariko::HARIKO_ISA
