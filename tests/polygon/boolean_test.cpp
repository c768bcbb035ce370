#include "polygon/tiling.h"
#include "support/counting_allocator.h"

namespace hariko::testing {
namespace {

/// The area between two regions whose edges are within 2^-20 of `extent` of each other.
double allowance(const Geos& region, double extent) {
  return (region.length() + extent) * extent * 0x1p-20;
}

TEST(Boolean, AgreesWithGeosOnTangledLatticeRings) {
  Polygon result;
  for (int seed = 0; seed < case_count(600); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const std::uint32_t size = 2 + random.below(9);
    const auto tangle = [&] {
      return OwnedRings{
          {lattice_ring(random, 3 + random.below(9), size), lattice_ring(random, random.below(6), size)}};
    };
    const OwnedRings first = tangle();
    const OwnedRings second = tangle();
    const auto operation = static_cast<Boolean>(seed % 4);
    const auto fill = static_cast<FillRule>(seed / 4 % 2);
    ASSERT_TRUE(result.combine(operation, first.shape(fill), second.shape(fill)));
    ASSERT_TRUE(keeps_the_guarantee(result));
    const Geos expected =
        Geos::filled(first.points, fill).combine(operation, Geos::filled(second.points, fill));
    ASSERT_LE(Geos::of(result.islands()).mismatch(expected), allowance(expected, size));
  }
}

TEST(Boolean, StaysValidWhenEveryFeatureIsAFewGridStepsAcross) {
  // At 2^52 doubles are whole numbers, so the grid is as coarse as the lattice.
  Polygon result;
  for (int seed = 0; seed < case_count(1500); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const std::uint32_t size = 3 + random.below(60);
    const Points first =
        lattice_ring(random, 3 + random.below(seed % 10 == 0 ? 150 : 20), size, 1, {0x1p52, 0x1p52});
    const Points second = lattice_ring(random, 3 + random.below(20), size, 1, {0x1p52, 0x1p52});
    ASSERT_TRUE(
        result.combine(static_cast<Boolean>(seed % 4), polygon(first, FillRule::even_odd), polygon(second)));
    ASSERT_TRUE(keeps_the_guarantee(result));
    ASSERT_TRUE(result.simplify(random.uniform(0, 8)));
    ASSERT_TRUE(keeps_the_guarantee(result));
  }
}

TEST(Boolean, ACutterWhollyInsideMakesAHole) {
  Polygon result;
  ASSERT_TRUE(result.combine(Boolean::subtract, rectangle({0, 0}, {10, 10}), rectangle({2, 2}, {5, 4})));
  ASSERT_EQ(result.islands().size(), 1U);
  EXPECT_EQ(result.islands()[0].rings.size(), 2U);
  EXPECT_EQ(result.area(), 94);
}

TEST(Boolean, PiecesThatTouchAtAPointAreSeparateIslands) {
  Polygon result;
  ASSERT_TRUE(result.combine(Boolean::unite, rectangle({0, 0}, {1, 1}), rectangle({1, 1}, {3, 3})));
  ASSERT_EQ(result.islands().size(), 2U);
  EXPECT_EQ(result.islands()[0].area, 1);
  EXPECT_EQ(result.islands()[1].area, 4);
}

TEST(Boolean, IsAsExactForTinyAndDistantShapes) {
  for (const auto& [scale, origin] :
       {std::pair(0x1p-80, 0.0), std::pair(0x1p80, 0.0), std::pair(0x1p-10, 1e9)}) {
    const Affine map = {{scale, 0}, {0, scale}, {origin, -origin}};
    Polygon result;
    ASSERT_TRUE(result.combine(Boolean::subtract, rectangle({0, 0}, {8, 8}).transformed(map),
                               circle({8, 4}, 2, 4).transformed(map)));
    EXPECT_EQ(result.area(), 60 * scale * scale);
    EXPECT_TRUE(keeps_the_guarantee(result));
  }
}

TEST(Boolean, ACutterFromAstronomicallyFarStillLandsInPlace) {
  const Points below_diagonal = {{-1e300, -1e300}, {1e300, -1e300}, {1e300, 1e300}};
  Polygon result;
  ASSERT_TRUE(result.combine(Boolean::subtract, rectangle({1, 0}, {5, 4}), polygon(below_diagonal)));
  EXPECT_NEAR(result.area(), 4.5, 1e-5);
}

TEST(Boolean, HandlesAHundredThousandLongSpikes) {
  constexpr int spikes = 50000;
  Points star;
  for (int i = 0; i < 2 * spikes; ++i) {
    star.push_back(Point{std::cos(i * pi / spikes), std::sin(i * pi / spikes)} * (i % 2 == 0 ? 1 : 0.01));
  }
  Polygon result;
  ASSERT_TRUE(result.assign(polygon(star)));
  EXPECT_NEAR(result.area(), spikes * 0.01 * std::sin(pi / spikes), 1e-4);
  EXPECT_EQ(result.triangulate()->indices.size(), 3 * (star.size() - 2));
}

TEST(Boolean, RefusesBadInputAndKeepsItsRegion) {
  Polygon result;
  ASSERT_TRUE(result.assign(rectangle({0, 0}, {2, 3})));
  EXPECT_EQ(result.assign(circle({NAN, 0}, 1)).error, Error::invalid_input);
  EXPECT_EQ(result.assign(circle({0, 0}, -1)).error, Error::invalid_input);
  EXPECT_EQ(result.assign(circle({0, 0}, 1, 2)).error, Error::invalid_input);
  EXPECT_EQ(result.assign(rectangle({0, 0}, {INFINITY, 1})).error, Error::invalid_input);
  EXPECT_EQ(result.assign(rectangle({0, 0}, {1e31, 1})).error, Error::limit);
  EXPECT_EQ(result.offset(NAN).error, Error::invalid_input);
  EXPECT_EQ(result.simplify(-1).error, Error::invalid_input);
  EXPECT_EQ(result.area(), 6);
}

TEST(Boolean, KeepsItsRegionWhicheverAllocationIsRefused) {
  for (std::size_t allowed = 0;; ++allowed) {
    CountingAllocator memory;
    Polygon result(&memory);
    ASSERT_TRUE(result.assign(rectangle({0, 0}, {2, 3})));
    memory.refuse_from = memory.allocations + allowed;
    const Status status = result.combine(Boolean::exclusive_or, result.shape(), circle({2, 2}, 1, 200));
    if (status) {
      EXPECT_GT(allowed, 5U);
      break;
    }
    ASSERT_EQ(status.error, Error::out_of_memory);
    ASSERT_EQ(result.area(), 6);
    ASSERT_EQ(result.islands()[0].rings[0].size(), 4U);
  }
}

}  // namespace
}  // namespace hariko::testing
