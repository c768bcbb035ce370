// Joints are measured and sorted a block at a time, then shaped a vector at a time.
// Runs of ordinary joints go straight into the mesh. The odd ones are gathered into full vectors, staged,
// and copied out between the runs.
#include "stroke/kernel.h"

#include "stroke/joint_list.h"
#include "stroke/odd_joint_writer.h"

namespace hariko::HARIKO_ISA {
namespace {

using namespace stroke;

/// Joints that need no checks: ordinary ones, and among them some plain turns.
struct Stretch {
  std::ptrdiff_t first = 0;
  std::ptrdiff_t stop = 0;
  /// These were staged from `lane` on.
  std::span<const std::int32_t> turns;
  std::size_t lane = 0;
};

template <bool Varied>
class JointWriter {
 public:
  JointWriter(const Nib& nib, const Path& path, MeshWriter& writer)
      : nib_(nib),
        path_(path),
        writer_(writer),
        odd_writer_(nib, path, writer),
        block_(nib, path),
        list_(nib, path, block_),
        shaper_(nib, path, block_, writer.v(1)) {}

  Status write(std::ptrdiff_t first, std::ptrdiff_t last) {
    odd_writer_.smooth_before = !Varied || first == path_.begins || *path_.smooth_before;
    for (std::ptrdiff_t origin = first; origin < last; origin += block_size) {
      const std::ptrdiff_t count = std::min(block_size, last - origin);
      block_.measure(origin, count);
      list_.sort(count, !odd_writer_.smooth_before || (origin == path_.begins && !block_.starts_at(0)));
      if (path_.crowd != nullptr && list_.find_crowded(*path_.crowd)) {
        path_.crowd->block_start = origin;
        break;
      }
      if constexpr (!Varied) {
        block_.sum_us(count);
      }
      HARIKO_TRY(write_block(origin, count));
    }
    if constexpr (Varied) {
      *path_.smooth_before = odd_writer_.smooth_before;
    }
    return {};
  }

 private:
  Status write_block(std::ptrdiff_t origin, std::ptrdiff_t count) {
    const std::int32_t* const odd = list_.odd();
    const std::ptrdiff_t odd_count = list_.odd_count();
    const auto odd_at = [&](std::ptrdiff_t k) { return k < odd_count ? odd[k] : count; };
    next_cap_ = list_.caps();
    unsigned plain = 0;
    std::ptrdiff_t staged = 0;
    std::ptrdiff_t n = 0;
    for (std::ptrdiff_t next = 0; next < count;) {
      if (n == staged && n < odd_count) {
        shaper_.stage({odd + n});
        plain = shaper_.kinds().plain & first_lanes(odd_count - n) &
                (origin + odd[n] == path_.begins ? ~1U : ~0U);
        staged += lanes;
      }
      const std::size_t lane = static_cast<std::size_t>(n) % lanes;
      const std::ptrdiff_t turns = n < odd_count ? std::countr_one(plain >> lane) : 0;
      // As a rule, one step takes everything up to the next fan or the next joint to be staged.
      if (const std::ptrdiff_t stop = odd_at(n + turns);
          next < stop && *next_cap_ >= stop && odd_writer_.has_room(stop - next)) [[likely]] {
        write_plain({next, stop, {odd + n, static_cast<std::size_t>(turns)}, lane});
        next = stop;
        n += turns;
      } else if (next == odd_at(n)) {
        HARIKO_TRY(
            odd_writer_.write(origin + next, block_.joint_at(next), shaper_.staged(lane, nib_.fringed)));
        ++next;
        ++n;
      } else {
        std::ptrdiff_t size = odd_at(n) - next;
        if (!odd_writer_.has_room(size)) {
          HARIKO_TRY(odd_writer_.reserve(0, !block_.starts_at(next)));
          size = std::min(size, odd_writer_.has_room(lanes) ? lanes : 1);
        }
        write_capped(next, next + size);
        next += size;
      }
    }
    return {};
  }

  void write_plain(const Stretch& stretch) {
    const std::ptrdiff_t joints = stretch.stop - stretch.first;
    const unsigned split = shaper_.kinds().split >> stretch.lane & first_lanes(std::ssize(stretch.turns));
    store(stretch, writer_.next_index());
    writer_.wrote_vertices((joints + std::popcount(split)) * odd_writer_.rib_size);
    writer_.wrote_indices(joints * odd_writer_.link_size);
  }

  /// Ordinary joints, among which may be flat caps.
  void write_capped(std::ptrdiff_t first, std::ptrdiff_t stop) {
    store({first, stop}, nullptr);
    const std::uint32_t rib_size = odd_writer_.rib_size;
    const std::uint32_t first_rib = writer_.next_id();
    Vertex* const vertices = writer_.next_vertex();
    writer_.wrote_vertices((stop - first) * rib_size);
    const auto rib_of = [&](std::ptrdiff_t joint) {
      return static_cast<std::uint32_t>(first_rib + (joint - first) * rib_size);
    };
    // Kept here, the writer's place stays in a register.
    std::uint8_t* indices = writer_.next_index();
    const IndexWidth width = writer_.format().index_width;
    const std::size_t link_bytes = odd_writer_.link_size * writer_.index_size();
    const std::size_t end_bytes = nib_.fringed ? end_size * writer_.index_size() : 0;
    const std::uint16_t* pattern = odd_writer_.pattern;
    const std::int32_t* caps = next_cap_;
    for (std::ptrdiff_t linked = first - 1;; linked = *caps++) {
      const bool capped = !Varied && *caps < stop;
      const bool starts = capped && block_.starts_at(*caps);
      const std::ptrdiff_t last = capped ? *caps : stop - 1;
      for (std::ptrdiff_t from = linked; from < last && !starts; from += lanes) {
        store_links(pattern, rib_of(from), lanes * fringe::link_size(true), width,
                    indices + (from - linked) * link_bytes);
      }
      indices += starts ? 0 : (last - linked) * link_bytes;
      if (!capped) {
        break;
      }
      block_.shape_cap(last, starts, vertices + (last - first) * rib_size);
      store_links(odd_writer_.end_patterns[starts ? 0 : 1], rib_of(last), end_size, width, indices);
      indices += end_bytes;
    }
    next_cap_ = caps;
    writer_.wrote_indices((indices - writer_.next_index()) / writer_.index_size());
  }

  /// Stores the ribs, and the links to them unless `indices` is null.
  void store(const Stretch& stretch, std::uint8_t* indices) const {
    if (nib_.fringed) [[likely]] {
      store_with<true>(stretch, writer_.next_vertex(), indices);
    } else {
      store_with<false>(stretch, writer_.next_vertex(), indices);
    }
  }

  /// Out of line, the compiler sees that these stores cannot change its constants.
  template <bool Fringed>
  [[gnu::noinline, gnu::flatten]] void store_with(const Stretch& stretch, Vertex* __restrict out,
                                                  std::uint8_t* __restrict indices) const {
    constexpr std::uint32_t rib_size = fringe::rib_size(Fringed);
    constexpr std::uint32_t link_size = fringe::link_size(Fringed);
    const IndexWidth width = writer_.format().index_width;
    const std::size_t link_bytes = indices == nullptr ? 0 : link_size * writer_.index_size();
    const std::uint16_t* pattern = odd_writer_.pattern;
    std::uint32_t last_rib = writer_.next_id() - rib_size;
    const auto pass = [&](std::ptrdiff_t links, std::ptrdiff_t ribs) {
      indices += links * static_cast<std::ptrdiff_t>(link_bytes);
      out += ribs * rib_size;
      last_rib += ribs * rib_size;
    };
    const auto store_mitres = [&](std::ptrdiff_t i, std::ptrdiff_t stop, auto skewed) {
      for (; i < stop; i += lanes) {
        const Consecutive read = {i};
        // GCC 12 copies a const struct to the stack.
        Joints joints = block_.joints_at(read);
        Ribs ribs = shaper_.ribs_at(read, joints);
        ribs.positions = mitre_positions(joints, joints.in.direction);
        store_ribs<Fringed, skewed>(ribs, out);
        if (link_bytes == 2 * link_size) [[likely]] {
          store_links(pattern, last_rib, lanes * link_size, IndexWidth::bits16, indices);
        } else if (link_bytes != 0) {
          store_links(pattern, last_rib, lanes * link_size, IndexWidth::bits32, indices);
        }
        pass(lanes, lanes);
      }
      pass(stop - i, stop - i);
    };
    const unsigned split = shaper_.kinds().split;
    std::ptrdiff_t next = stretch.first;
    for (std::size_t k = 0;; ++k) {
      const std::ptrdiff_t stop = k < stretch.turns.size() ? stretch.turns[k] : stretch.stop;
      if (Fringed && next < stop && is_skewed(out)) {
        store_mitres(next, stop, std::true_type{});
      } else if (next < stop) {
        store_mitres(next, stop, std::false_type{});
      }
      if (Varied || k == stretch.turns.size()) {
        return;
      }
      const Staged turn = shaper_.staged(stretch.lane + k, Fringed);
      store_links(pattern, last_rib, link_size, width, indices);
      copy_rib(turn.incoming, out);
      copy_rib(turn.outgoing, out + rib_size);
      pass(1, 1 + (split >> turn.lane & 1));
      next = stop + 1;
    }
  }

  const Nib& nib_;
  const Path& path_;
  MeshWriter& writer_;
  OddJointWriter odd_writer_;
  Block<Varied> block_;
  JointList<Varied> list_;
  JointShaper<Varied> shaper_;
  const std::int32_t* next_cap_ = nullptr;
};

template <bool Varied>
HARIKO_WHOLE Status write_with(const Nib& nib, const Path& path, std::ptrdiff_t first, std::ptrdiff_t last,
                               MeshWriter& writer) {
  return JointWriter<Varied>(nib, path, writer).write(first, last);
}

}  // namespace

Status write_joints(const Nib& nib, const Path& path, std::ptrdiff_t first, std::ptrdiff_t last,
                    MeshWriter& writer) {
  return (path.rim != nullptr ? write_with<true> : write_with<false>)(nib, path, first, last, writer);
}

}  // namespace hariko::HARIKO_ISA
