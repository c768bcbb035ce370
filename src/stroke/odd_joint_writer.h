// Writes a joint that has been staged, with whatever fan, cap, checks and patches it needs. Part of the
// kernel.
#pragma once

#include "stroke/joint_shaper.h"

namespace hariko::HARIKO_ISA {

/// The indices of the fringe across a flat cap.
inline constexpr std::uint32_t end_size = 6;

class OddJointWriter {
 public:
  OddJointWriter(const stroke::Nib& nib, const stroke::Path& path, MeshWriter& writer)
      : pattern(fringe::link_pattern(nib.fringed, writer.format().clockwise)),
        rib_size(fringe::rib_size(nib.fringed)),
        link_size(fringe::link_size(nib.fringed)),
        end_patterns{fringe::end_pattern(false, writer.format().clockwise),
                     fringe::end_pattern(true, writer.format().clockwise)},
        nib_(nib),
        path_(path),
        writer_(writer) {}

  /// Whether none of these joints would turn the page if they were written one by one, with no fans.
  bool has_room(std::size_t joints) const {
    return writer_.has_room(joints * 2 * rib_size, joints * (link_size + 2 * end_size));
  }
  Status reserve(std::size_t fans, bool follows_rib) {
    return writer_.reserve(std::size_t{2} * rib_size + fans * stroke::most_fan_vertices,
                           link_size + 2 * end_size + fans * stroke::most_fan_indices,
                           follows_rib ? rib_size : 0);
  }

  HARIKO_STEP Status write(std::ptrdiff_t node, const stroke::Joint& joint, const Staged& staged) {
    const bool first = staged.is(&Kinds::starts) || node == path_.begins;
    const bool ends = staged.is(&Kinds::ends);
    const bool dot = staged.is(&Kinds::starts) && ends;
    const bool round_cap = (staged.is(&Kinds::starts) || ends) && nib_.style.cap == Cap::round;
    HARIKO_TRY(reserve(dot ? 2 : (round_cap || staged.is(&Kinds::fanned) ? 1 : 0), !first));
    HARIKO_GROW(path_.patches == nullptr || path_.patches->reserve_more(link_size + 2 * end_size));
    const bool smooth = staged.is(&Kinds::smooth);
    if (dot) {
      write_dot(joint);
    } else if (staged.is(&Kinds::starts)) {
      write_cap(joint, nib_.style.cap, staged.incoming);
    } else {
      add_rib(staged.incoming);
      if (!first) {
        link_last_rib(smooth && smooth_before, std::abs(joint.slope));
      }
      // A closed path's last joint only ends its last segment; the first has drawn the turn.
      if (ends) {
        write_cap(joint, nib_.style.cap, nullptr);
      } else if (staged.is(&Kinds::split) && !(path_.closed && node == path_.count - 1)) {
        staged.is(&Kinds::fanned) ? write_fan(joint, staged) : add_rib(staged.outgoing);
      }
    }
    end_patch(0, smooth && !ends);
    smooth_before = smooth;
    return {};
  }

  const std::uint16_t* const pattern;
  const std::uint32_t rib_size;
  const std::uint32_t link_size;
  /// For the start of a stroke, and for its end.
  const std::array<const std::uint16_t*, 2> end_patterns;
  /// Of the last joint that was written.
  bool smooth_before = true;

 private:
  bool is_varied() const { return path_.rim != nullptr; }

  void add_rib(const float* rib) {
    Vertex* out = writer_.next_vertex();
    writer_.wrote_vertices(rib_size);
    copy_rib(rib, out);
  }

  /// Into room that `write` reserved.
  void end_patch(float turn, bool smooth) {
    if (path_.patches != nullptr) {
      path_.patches->push_reserved({writer_.triangle_count(), turn, smooth});
    }
  }

  void link_last_rib(bool smooth, float turn) {
    const bool checked = is_varied() && !smooth;
    const MeshMark start = checked ? writer_.mark() : MeshMark{};
    store_links(pattern, writer_.next_id() - 2 * rib_size, fringe::link_size(true),
                writer_.format().index_width, writer_.next_index());
    writer_.wrote_indices(link_size);
    if (checked && writer_.collapse_flipped(start)) {
      record_singly(path_.patches, start.index_byte / writer_.index_size() / 3, writer_);
    }
    end_patch(turn, smooth);
  }

  void write_fan(const stroke::Joint& joint, const Staged& staged) {
    using stroke::Inside;
    const bool arc = nib_.style.join == Join::round;
    const bool trimmed = staged.is(&Kinds::trimmed);
    // Only rounding could flip an arc of one width that is short or has its hub at its centre, and the caller
    // sees to that.
    const stroke::Turn turn = {
        staged.is(&Kinds::mitred) ? Join::miter : (arc ? Join::round : Join::bevel),
        trimmed ? Inside::trimmed : (staged.is(&Kinds::exposed) ? Inside::exposed : Inside::hidden),
        is_varied() || !arc || (std::abs(joint.slope) > 1 && trimmed)};
    std::size_t singles = path_.patches == nullptr ? 0 : writer_.triangle_count();
    const std::size_t swept = write_join(nib_, joint, turn, staged.outgoing, writer_);
    if (path_.patches != nullptr && arc) {
      singles += swept;
      path_.patches->push_reserved({singles, 0, staged.is(&Kinds::smooth)});
    }
    record_singly(path_.patches, singles, writer_);
  }

  /// At the start of a stroke it also writes `first_rib`, which at the end is null.
  HARIKO_STEP void write_cap(const stroke::Joint& joint, Cap cap, const float* first_rib) {
    if (cap == Cap::round) {
      write_round_cap(nib_, joint, first_rib, writer_);
    } else {
      if (first_rib != nullptr) {
        add_rib(first_rib);
      }
      const MeshMark start = writer_.mark();
      if (nib_.fringed) {
        link_ribs(writer_, end_patterns[first_rib == nullptr ? 1 : 0], writer_.next_id() - rib_size,
                  end_size);
      }
      if (is_varied()) {
        writer_.collapse_flipped(start);
      }
    }
    end_patch(0, true);
  }

  [[gnu::noinline]] void write_dot(stroke::Joint joint) {
    joint.in = joint.out = {1, 0};
    const stroke::Section& section = joint.section;
    const Cap cap = nib_.style.cap == Cap::square ? Cap::square : Cap::round;
    // With room for what `copy_rib` reads.
    std::array<Vertex, 5> rib;
    const auto rib_at = [&](float way) {
      for (std::uint32_t k = 0; k < rib_size; ++k) {
        const bool rim = nib_.fringed && k % 3 == 0;
        const float distance = rim ? section.rim : section.core;
        const Vec2 offset = {cap == Cap::square ? way * distance : 0,
                             k < rib_size / 2 ? distance : -distance};
        rib[k] = {joint.position + offset,
                  rim ? fringe::transparent(section.color) : section.color,
                  {joint.u + offset.x * joint.u_rate, writer_.v(section.v_at(offset.y))}};
      }
      return reinterpret_cast<const float*>(rib.data());
    };
    write_cap(joint, cap, rib_at(-1));
    if (cap == Cap::square) {
      add_rib(rib_at(1));
      link_last_rib(true, 0);
    }
    write_cap(joint, cap, nullptr);
  }

  const stroke::Nib& nib_;
  const stroke::Path& path_;
  MeshWriter& writer_;
};

}  // namespace hariko::HARIKO_ISA
