#include "core/sort.h"

#include <gtest/gtest.h>

#include <vector>

#include "core/random.h"

namespace hariko {
namespace {

TEST(CompactSort, AgreesWithTheStandardSortHoweverFewSplitsItHas) {
  Random random(1);
  for (const int count : {0, 1, 2, 3, 16, 17, 18, 100, 5000}) {
    for (const double spread : {1.0, 4.0, 1e6}) {
      for (const int splits : {0, 2, 48}) {
        std::vector<int> items(count);
        std::ranges::generate(items, [&] { return static_cast<int>(random.uniform(0, spread)); });
        std::vector<int> expected = items;
        std::ranges::sort(expected);
        compact_sort(items.data(), items.data() + count, std::less<>(), splits);
        ASSERT_EQ(items, expected) << count << " items, " << splits << " splits";
      }
    }
  }
}

}  // namespace
}  // namespace hariko
