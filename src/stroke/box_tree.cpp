#include "stroke/box_tree.h"

#include <algorithm>
#include <bit>
#include <limits>

namespace hariko::stroke {
namespace {

constexpr std::array<std::uint32_t, 16> member_bits = {
    0x1, 0x2, 0x4, 0x8, 0x10, 0x20, 0x40, 0x80, 0x100, 0x200, 0x400, 0x800, 0x1000, 0x2000, 0x4000, 0x8000};

}  // namespace

BoxTree::BoxTree(const Allocator* allocator) {
  for (Buffer<Group>& level : levels_) {
    level = Buffer<Group>(allocator);
  }
}

bool BoxTree::push(const Bounds& box) {
  Bounds next = box;
  std::size_t index = size_;
  for (Buffer<Group>& level : levels_) {
    if (index / fan_out == level.size() && !level.push({})) {
      return false;
    }
    Group& group = level[index / fan_out];
    const std::size_t member = index % fan_out;
    group.min_x[member] = next.min.x;
    group.min_y[member] = next.min.y;
    group.max_x[member] = next.max.x;
    group.max_y[member] = next.max.y;
    if (member + 1 < fan_out) {
      break;
    }
    for (std::size_t i = 0; i < fan_out; ++i) {
      next = {{std::min(next.min.x, group.min_x[i]), std::min(next.min.y, group.min_y[i])},
              {std::max(next.max.x, group.max_x[i]), std::max(next.max.y, group.max_y[i])}};
    }
    index /= fan_out;
  }
  ++size_;
  return true;
}

bool BoxTree::search(const Bounds& area, std::size_t stop, Buffer<std::uint32_t>& found) const {
  found.clear();
  for (std::size_t level = 0; stop > 0; ++level, stop /= fan_out) {
    if (stop % fan_out > 0 && !search_group(level, stop / fan_out, stop % fan_out, area, found)) {
      return false;
    }
  }
  return true;
}

bool BoxTree::search_group(std::size_t level, std::size_t index, std::size_t members, const Bounds& area,
                           Buffer<std::uint32_t>& found) const {
  static_assert(member_bits.size() == fan_out);
  const Group& group = levels_[level][index];
  // Having no branches, this is vectorised.
  std::uint32_t touched = 0;
  for (std::size_t i = 0; i < fan_out; ++i) {
    const float gap = std::max(std::max(group.min_x[i] - area.max.x, area.min.x - group.max_x[i]),
                               std::max(group.min_y[i] - area.max.y, area.min.y - group.max_y[i]));
    touched |= member_bits[i] & (gap <= 0 ? ~0U : 0U);
  }
  touched &= member_bits[members - 1] * 2 - 1;
  if (!found.reserve_more(fan_out)) {
    return false;
  }
  while (touched != 0) {
    const int newest = std::numeric_limits<std::uint32_t>::digits - 1 - std::countl_zero(touched);
    touched ^= 1U << newest;
    const std::size_t member = index * fan_out + static_cast<std::size_t>(newest);
    if (level == 0) {
      found.push_reserved(static_cast<std::uint32_t>(member));
    } else if (!search_group(level - 1, member, fan_out, area, found)) {
      return false;
    }
  }
  return true;
}

}  // namespace hariko::stroke
