#include "stroke/box_tree.h"

namespace hariko::stroke {

BoxTree::BoxTree(const Allocator* allocator) {
  for (Buffer<Bounds>& level : levels_) {
    level = Buffer<Bounds>(allocator);
  }
}

bool BoxTree::push(const Bounds& box) {
  Bounds next = box;
  for (Buffer<Bounds>& level : levels_) {
    if (!level.push(next)) {
      return false;
    }
    if (level.size() % fan_out != 0) {
      break;
    }
    for (const Bounds& member : level.span().last(fan_out)) {
      next.include(member.min);
      next.include(member.max);
    }
  }
  return true;
}

void BoxTree::truncate(std::size_t count) {
  for (Buffer<Bounds>& level : levels_) {
    level.truncate(count);
    count /= fan_out;
  }
}

}  // namespace hariko::stroke
