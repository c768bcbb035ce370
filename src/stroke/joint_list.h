// Sorts a block's joints into the ordinary ones, which are one rib that two segments share, and the odd
// ones. Part of the kernel.
#pragma once

#include <bit>

#include "stroke/block.h"

namespace hariko::HARIKO_ISA {

template <bool Varied>
class JointList {
 public:
  JointList(const stroke::Nib& nib, const stroke::Path& path, const Block<Varied>& block)
      : nib_(nib), path_(path), block_(block) {}

  /// The flat caps of a plain stroke count as ordinary. Where patches are recorded, nothing does.
  void sort(std::ptrdiff_t count, bool first_is_odd) {
    const bool calm = !Varied && block_.is_calm();
    const bool flat_caps = nib_.style.cap != Cap::round && !nib_.style.textured;
    std::ptrdiff_t odd_count = 0;
    std::ptrdiff_t cap_count = 0;
    for (std::ptrdiff_t first = 0; first < count; first += longest_run) {
      const RunBits present = first_joints(count - first);
      RunBits ordinary = 0;
      if (path_.patches == nullptr) {
        ordinary = calm ? present : mitres(first, std::min(longest_run, count - first));
      }
      if (!Varied && path_.patches == nullptr) {
        const RunBits starts = block_.starts_from(first);
        const RunBits ends = block_.ends_from(first);
        const RunBits caps = flat_caps ? (starts ^ ends) & present : 0;
        ordinary = (ordinary & ~(starts | ends)) | caps;
        cap_count = append(caps, first, caps_, cap_count);
      }
      // Where the width varies, the segment that leaves an odd joint may need checking too.
      const RunBits odd = ~ordinary | (Varied ? ~ordinary << 1 : 0) | (first_is_odd ? 1 : 0);
      first_is_odd = Varied && (ordinary >> (longest_run - 1)) == 0;
      odd_count = append(odd & present, first, odd_, odd_count);
    }
    if (odd_count > 0) {
      std::fill_n(&odd_[odd_count], Scattered::size, odd_[odd_count - 1]);
    }
    odd_count_ = odd_count;
    caps_[cap_count] = block_size;
  }

  /// Returns whether there are any.
  bool find_crowded(stroke::Crowd& crowd) const {
    for (std::ptrdiff_t n = 0; n < odd_count_; n += lanes) {
      const Scattered read = {&odd_[n]};
      const Flags crowded = is_crowded(nib_, block_.joints_at(read), block_.is_beside_cap(read));
      for (unsigned bits = bits_of(crowded) & first_lanes(odd_count_ - n); bits != 0; bits &= bits - 1) {
        crowd.joints[crowd.count++] = static_cast<std::uint16_t>(odd_[n + std::countr_zero(bits)]);
      }
    }
    return crowd.count > 0;
  }

  /// In order. Copies of the last follow it, so that any may start a `Scattered`.
  const std::int32_t* odd() const { return odd_; }
  std::ptrdiff_t odd_count() const { return odd_count_; }
  /// In order, and ended by one past the largest block.
  const std::int32_t* caps() const { return caps_; }

 private:
  /// Appends the places of the bits, counted from `first`, to a list of `size`. Returns its new size.
  static std::ptrdiff_t append(RunBits bits, std::ptrdiff_t first, std::int32_t* list, std::ptrdiff_t size) {
    for (; bits != 0; bits &= bits - 1) {
      list[size++] = static_cast<std::int32_t>(first + std::countr_zero(bits));
    }
    return size;
  }

  /// The caps of a plain stroke come out either way.
  RunBits mitres(std::ptrdiff_t first, std::ptrdiff_t size) const {
    RunBits found = 0;
    for (std::ptrdiff_t i = 0; !Varied && i < size; i += lanes) {
      found |= RunBits{bits_of(is_modest(nib_, block_.joints_at(Consecutive{first + i})))} << i;
    }
    for (RunBits unsure = ~found & first_joints(size); unsure != 0;) {
      const int i = std::countr_zero(unsure);
      found |= RunBits{bits_of(is_mitre(block_.joints_at(Consecutive{first + i})))} << i;
      unsure &= ~(first_joints(lanes) << i);
    }
    return found;
  }

  Flags is_mitre(const Joints& joints) const {
    if constexpr (Varied) {
      return fits_apart(joints) & is_mitred(nib_, joints) & is_gentle(nib_, joints) & is_steady(nib_, joints);
    } else {
      return fits_evenly(nib_, joints) & (xsimd::abs(joints.slope) < Lanes(nib_.ordinary_slope));
    }
  }

  const stroke::Nib& nib_;
  const stroke::Path& path_;
  const Block<Varied>& block_;
  std::ptrdiff_t odd_count_ = 0;
  std::int32_t odd_[block_size + Scattered::size];
  std::int32_t caps_[block_size + 1];
};

}  // namespace hariko::HARIKO_ISA
