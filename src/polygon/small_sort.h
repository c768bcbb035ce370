// Sorting that starts quickly, for lists that nearly always hold a handful.
#pragma once

#include <algorithm>
#include <span>

#include "core/sort.h"

namespace hariko::exact {

/// As with std::sort, equal items may end in any order.
template <class Item, class Less>
void small_sort(std::span<Item> items, Less less) {
#ifdef __OPTIMIZE_SIZE__
  constexpr std::size_t handful = 1;  // The compact sort starts as quickly, and is not copied inline.
#else
  constexpr std::size_t handful = 16;
#endif
  if (items.size() > handful) {
    sort_items(items.data(), items.data() + items.size(), less);
    return;
  }
  for (std::size_t i = 1; i < items.size(); ++i) {
    const Item item = items[i];
    std::size_t place = i;
    for (; place > 0 && less(item, items[place - 1]); --place) {
      items[place] = items[place - 1];
    }
    items[place] = item;
  }
}

}  // namespace hariko::exact
