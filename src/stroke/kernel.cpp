// Joints are measured and sorted a block at a time, then shaped a vector at a time.
// An ordinary joint is one rib that its two segments share, and runs of those go straight into the
// mesh. The odd ones are gathered into full vectors, staged, and copied out between the runs.
#include "stroke/kernel.h"

#include <bit>

#include "stroke/joint_shaper.h"

namespace hariko::HARIKO_ISA {
namespace {

using namespace stroke;

/// A bit for each joint of a run.
using RunBits = std::uint64_t;
constexpr std::ptrdiff_t longest_run = 64;

constexpr RunBits first_joints(std::ptrdiff_t count) {
  return ~RunBits{0} >> (longest_run - count);
}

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
        block_(nib, path),
        shaper_(nib, path, block_, writer.v(1)) {}

  Status write(std::ptrdiff_t first, std::ptrdiff_t last) {
    smooth_before_ = first == 0 || *path_.smooth_before;
    for (origin_ = first; origin_ < last; origin_ += block_size) {
      const std::ptrdiff_t count = std::min(block_size, last - origin_);
      block_.measure(origin_, count);
      HARIKO_TRY(write_block(count));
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

  Status write_block(std::ptrdiff_t count) {
    const std::ptrdiff_t odd_count = list_odd_joints(count);
    Kinds kinds;
    std::ptrdiff_t next = 0;
    for (std::ptrdiff_t n = 0;; ++n) {
      const std::ptrdiff_t odd = n < odd_count ? odd_joints_[n] : count;
      HARIKO_TRY(write_ordinary(next, odd));
      if (n == odd_count) {
        return {};
      }
      if (n % lanes == 0) {
        block_.sum_us(odd_joints_[n + lanes - 1]);
        kinds = shaper_.stage({&odd_joints_[n]});
      }
      const std::ptrdiff_t lane = n % lanes;
      if ((kinds.plain >> lane & 1) != 0 && has_room(1)) {
        write_plain_turn(lane, kinds);
      } else {
        HARIKO_TRY(write_joint(odd, lane, kinds));
      }
      next = odd + 1;
    }
  }

  /// Fills `odd_joints_`, and returns how many there are.
  std::ptrdiff_t list_odd_joints(std::ptrdiff_t count) {
    std::ptrdiff_t listed = 0;
    bool after_odd = !smooth_before_ || (origin_ == 0 && path_.closed);
    if (block_.is_calm() && shaper_.has_ordinary_caps() && !after_odd && path_.patches == nullptr) {
      return 0;
    }
    for (std::ptrdiff_t first = 0; first < count; first += longest_run) {
      const std::ptrdiff_t size = std::min(longest_run, count - first);
      RunBits ordinary = 0;
      for (std::ptrdiff_t i = 0; i < size && path_.patches == nullptr; i += lanes) {
        ordinary |= RunBits{shaper_.ordinary_lanes(block_.joints_at(Consecutive{first + i}))} << i;
      }
      // Where the width varies, the segment that leaves an odd joint may need checking too.
      RunBits odd = ~ordinary | (Varied ? ~ordinary << 1 : 0) | (after_odd ? 1 : 0);
      after_odd = Varied && (ordinary >> (longest_run - 1)) == 0;
      for (odd &= first_joints(size); odd != 0; odd &= odd - 1) {
        odd_joints_[listed++] = static_cast<std::int32_t>(first + std::countr_zero(odd));
      }
    }
    if (listed > 0) {
      std::fill_n(&odd_joints_[listed], Scattered::size, odd_joints_[listed - 1]);
    }
    return listed;
  }

  Status write_ordinary(std::ptrdiff_t i, std::ptrdiff_t stop) {
    while (i < stop) {
      std::ptrdiff_t count = stop - i;
      if (!has_room(count)) [[unlikely]] {
        HARIKO_TRY(writer_.reserve(joint_vertices, joint_indices, block_.starts_at(i) ? 0 : rib_size));
        count = has_room(lanes) ? std::min(count, lanes) : 1;
      }
      for (const std::ptrdiff_t end = i + count; (i = write_run(i, end)) < end;) {
        i = write_capped(i, std::min(i + lanes, end));
      }
    }
    return {};
  }

  /// Ordinary joints, for which there is room, as `write_joint` would write them. Returns where it
  /// stopped, which is early if a cap is near.
  std::ptrdiff_t write_run(std::ptrdiff_t first, std::ptrdiff_t stop) {
    const IndexWidth width = writer_.format().index_width;
    const std::uint16_t* pattern = pattern_;
    const std::size_t index_stride = lanes * link_size * writer_.index_size();
    Vertex* out = writer_.next_vertex();
    std::uint8_t* indices = writer_.next_index();
    std::uint32_t last_rib = writer_.next_id() - rib_size;
    std::ptrdiff_t i = first;
    for (; i < stop; i += lanes) {
      block_.sum_us(i + 2 * lanes - 1);
      const Consecutive read = {i};
      // GCC 12 copies a const struct to the stack.
      Joints joints = block_.joints_at(read);
      if (!Varied && bits_of(xsimd::min(joints.in.length, joints.out.length) == Lanes(0)) != 0) [[unlikely]] {
        break;
      }
      Ribs ribs = shaper_.ribs_at(read, joints);
      ribs.positions = mitre_positions(joints, joints.in.direction);
      store_ribs<Fringed>(ribs, out);
      store_links(pattern, last_rib, lanes * link_size, width, indices);
      out += lanes * rib_size;
      indices += index_stride;
      last_rib += lanes * rib_size;
    }
    i = std::min(i, stop);
    writer_.wrote_vertices((i - first) * rib_size);
    writer_.wrote_indices((i - first) * link_size);
    return i;
  }

  /// The same for up to a vector of mitres and flat caps.
  std::ptrdiff_t write_capped(std::ptrdiff_t first, std::ptrdiff_t stop) {
    const Consecutive read = {first};
    Joints joints = block_.joints_at(read);
    Ribs ribs = shaper_.ribs_at(read, joints);
    ribs.positions = capped_positions(nib_, joints);
    store_ribs<Fringed>(ribs, writer_.next_vertex());
    link_run(stop - first, bits_of(is_start(joints)), bits_of(is_end(joints)));
    return stop;
  }

  void link_run(std::ptrdiff_t count, unsigned starts, unsigned ends) {
    const unsigned stops = ends | 1U << (count - 1);
    for (std::ptrdiff_t i = 0; i < count;) {
      const std::ptrdiff_t last = i + std::countr_zero(stops >> i);
      const bool starting = (starts >> i & 1) != 0;
      const std::uint32_t first_rib = writer_.next_id();
      if (starting) {
        add_end_fringe(first_rib, false);
      }
      store_links(pattern_, starting ? first_rib : first_rib - rib_size, lanes * link_size,
                  writer_.format().index_width, writer_.next_index());
      writer_.wrote_indices((last - i + (starting ? 0 : 1)) * link_size);
      writer_.wrote_vertices((last + 1 - i) * rib_size);
      if ((ends >> last & 1) != 0) {
        add_end_fringe(writer_.next_id() - rib_size, true);
      }
      i = last + 1;
    }
  }

  /// Whether none of these joints would turn the page if they were written one by one.
  bool has_room(std::size_t joints) const {
    return writer_.has_room(joints * joint_vertices, joints * joint_indices);
  }

  void add_rib(const float* rib) {
    auto* out = reinterpret_cast<float*>(writer_.next_vertex());
    writer_.wrote_vertices(rib_size);
    for (std::size_t i = 0; i < shaper_.rib_floats; i += lanes) {
      load(rib + i).store_unaligned(out + i);
    }
  }

  void add_end_fringe(std::uint32_t rib, bool at_end) {
    if constexpr (Fringed) {
      link_ribs(writer_, end_patterns_[at_end ? 1 : 0], rib, end_size);
    }
  }

  /// The same as `write_joint`, given room.
  void write_plain_turn(std::ptrdiff_t lane, const Kinds& kinds) {
    link_ribs(writer_, pattern_, writer_.next_id() - rib_size, link_size);
    add_rib(shaper_.incoming(lane));
    if ((kinds.split >> lane & 1) != 0) {
      add_rib(shaper_.outgoing(lane));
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

  HARIKO_STEP Status write_joint(std::ptrdiff_t i, std::ptrdiff_t lane, const Kinds& kinds) {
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
      write_cap(block_.joint_at(i), nib_.style.cap, false, [&] { add_rib(shaper_.incoming(lane)); });
    } else {
      add_rib(shaper_.incoming(lane));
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

  HARIKO_STEP void write_turn(std::ptrdiff_t i, std::ptrdiff_t lane, const Kinds& kinds) {
    const auto is = [&](unsigned kind) { return (kind >> lane & 1) != 0; };
    if (!is(kinds.fanned)) {
      add_rib(shaper_.outgoing(lane));
      return;
    }
    const Joint joint = block_.joint_at(i);
    const Join unmitred = nib_.style.join == Join::round ? Join::round : Join::bevel;
    Fan fan(nib_, joint, writer_);
    fan.add_join_vertices(
        is(kinds.mitred) ? Join::miter : unmitred,
        is(kinds.trimmed) ? Inside::trimmed : (is(kinds.exposed) ? Inside::exposed : Inside::hidden));
    add_rib(shaper_.outgoing(lane));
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

  HARIKO_STEP void write_dot(Joint joint) {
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

  const Nib& nib_;
  const Path& path_;
  MeshWriter& writer_;
  const std::uint16_t* pattern_;
  std::array<const std::uint16_t*, 2> end_patterns_;
  /// The node at which the block starts.
  std::ptrdiff_t origin_ = 0;
  bool smooth_before_ = true;
  Block<Varied> block_;
  JointShaper<Varied, Fringed> shaper_;
  /// In order, and padded with copies of the last.
  std::int32_t odd_joints_[block_size + Scattered::size];
};

template <bool Varied, bool Fringed>
#ifndef __OPTIMIZE_SIZE__
[[gnu::flatten]]
#endif
Status write_with(const Nib& nib, const Path& path, std::ptrdiff_t first, std::ptrdiff_t last,
                  MeshWriter& writer) {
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
