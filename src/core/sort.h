// The runtime's sort. As with std::sort, equal items may end in any order.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <utility>

namespace hariko {

/// Quicksort in a fifth of std::sort's code. Shell's passes finish short runs, and long ones that have
/// used up their `splits`.
template <class Item, class Less>
[[gnu::noinline]] void compact_sort(Item* first, Item* last, Less less, int splits = 48) {
  constexpr std::ptrdiff_t short_run = 16;
  while (last - first > short_run && splits-- > 0) {
    const Item pivot = first[(last - first - 1) / 2];
    Item* low = first;
    Item* high = last - 1;
    for (;; std::swap(*low++, *high--)) {
      while (less(*low, pivot)) {
        ++low;
      }
      while (less(pivot, *high)) {
        --high;
      }
      if (low >= high) {
        break;
      }
    }
    compact_sort(high + 1, last, less, splits);
    last = high + 1;
  }
  for (std::ptrdiff_t gap = last - first; gap > 1;) {
    gap = gap > short_run ? (gap / 3) | 1 : 1;
    for (Item* next = first + gap; next < last; ++next) {
      const Item item = *next;
      Item* place = next;
      for (; place - first >= gap && less(item, *(place - gap)); place -= gap) {
        *place = *(place - gap);
      }
      *place = item;
    }
  }
}

/// std::sort, except in a build for size, where its many copies came to a tenth of the runtime.
template <class Item, class Less = std::less<>>
void sort_items(Item* first, Item* last, Less less = {}) {
#ifdef __OPTIMIZE_SIZE__
  compact_sort(first, last, less);
#else
  std::sort(first, last, less);
#endif
}

}  // namespace hariko
