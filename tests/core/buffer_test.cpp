#include "hariko/buffer.h"

#include <gtest/gtest.h>

#include "support/counting_allocator.h"

namespace hariko {
namespace {

TEST(Buffer, KeepsItsContentsWhenTheAllocatorRefuses) {
  testing::CountingAllocator memory;
  Buffer<int> numbers(&memory);
  ASSERT_TRUE(numbers.assign(3, 7));
  memory.refuse_from = 0;
  EXPECT_FALSE(numbers.push(1));
  EXPECT_FALSE(numbers.resize(100));
  ASSERT_EQ(numbers.size(), 3U);
  EXPECT_EQ(numbers[2], 7);
}

TEST(Buffer, RefusesASizeWhoseBytesWouldOverflow) {
  Buffer<double> numbers;
  EXPECT_FALSE(numbers.reserve(SIZE_MAX / 8 + 2));
}

TEST(Buffer, GrowsGeometricallyAndReturnsEveryByte) {
  testing::CountingAllocator memory;
  {
    Buffer<Buffer<int>> rows(&memory);
    for (int i = 0; i < 1000; ++i) {
      ASSERT_TRUE(rows.push(Buffer<int>(&memory)));
      ASSERT_TRUE(rows.back().push(i));
    }
    EXPECT_EQ(rows[999][0], 999);
    EXPECT_LT(memory.allocations, 1000U + 25U);
  }
  EXPECT_EQ(memory.live_bytes, 0U);
}

}  // namespace
}  // namespace hariko
