#include "core/trigonometry.h"

#include <gtest/gtest.h>

#include "core/random.h"

namespace hariko {
namespace {

TEST(Trigonometry, AgreesWithTheCLibrary) {
  Random random(1);
  for (int i = 0; i < 20000; ++i) {
    const double x = random.uniform(-1, 1) * (i % 2 == 0 ? 7 : 1e5);
    const double y = random.uniform(-1, 1);
    ASSERT_NEAR(reproducible::sin(x), std::sin(x), 1e-15);
    ASSERT_NEAR(reproducible::cos(x), std::cos(x), 1e-15);
    ASSERT_NEAR(reproducible::atan2(y, x), std::atan2(y, x), 2e-15);
    ASSERT_NEAR(reproducible::acos(y), std::acos(y), 2e-15);
    ASSERT_NEAR(reproducible::exp(y * 50) / std::exp(y * 50), 1, 1e-15);
    ASSERT_NEAR(reproducible::log(std::abs(x)), std::log(std::abs(x)), 4e-15);
    ASSERT_NEAR(reproducible::pow(std::abs(y), 2.4), std::pow(std::abs(y), 2.4), 1e-15);
  }
}

TEST(Random, GivesSplitMix64sPublishedSequence) {
  Random random(1234567);
  EXPECT_EQ(random.next(), 6457827717110365317U);
  EXPECT_EQ(random.next(), 3203168211198807973U);
}

}  // namespace
}  // namespace hariko
