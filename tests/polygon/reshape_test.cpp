// Offsetting, simplifying, convex parts and alpha outlines.
#include "io/image_file.h"
#include "polygon/tiling.h"

namespace hariko::testing {
namespace {

/// Several islands with holes, in a box of 100.
Polygon blobs(int seed) {
  Random random(seed);
  Polygon region;
  for (int i = 0; i < 24; ++i) {
    const Shape blob = circle({random.uniform(10, 90), random.uniform(10, 90)},
                              random.uniform(3, i < 14 ? 20 : 8), 3 + random.below(40));
    EXPECT_TRUE(region.combine(i < 14 ? Boolean::unite : Boolean::subtract, region.shape(), blob));
  }
  return region;
}

std::vector<std::size_t> ring_counts(const Polygon& region) {
  std::vector<std::size_t> counts;
  for (const Island& island : region.islands()) {
    counts.push_back(island.rings.size());
  }
  return counts;
}

std::size_t corner_count(const Polygon& region) {
  std::size_t count = 0;
  for (const Ring ring : region.shape().rings) {
    count += ring.size();
  }
  return count;
}

TEST(Offset, AgreesWithGeosBothWays) {
  for (int seed = 0; seed < case_count(20); ++seed) {
    Polygon region = blobs(seed);
    const double distance = (seed % 2 == 0 ? 1 : -1) * (0.5 + seed % 7);
    const Geos expected = Geos::of(region.islands()).buffer(distance, 256);
    ASSERT_TRUE(region.offset(distance, {.sides = 256}));
    EXPECT_TRUE(keeps_the_guarantee(region));
    // GEOS itself first simplifies its input by a hundredth of the distance.
    EXPECT_LE(Geos::of(region.islands()).mismatch(expected), 1e-3 * std::abs(distance) * expected.length())
        << seed;
  }
}

TEST(Offset, MitresCornersUpToTheLimit) {
  Polygon square;
  ASSERT_TRUE(square.assign(rectangle({0, 0}, {4, 4})));
  ASSERT_TRUE(square.offset(1, {.miter_limit = 2}));
  EXPECT_NEAR(square.area(), 36, 1e-5);
  ASSERT_TRUE(square.offset(1, {.miter_limit = 1.2}));
  const double corner_cut = std::sqrt(2) - 1.2;
  EXPECT_NEAR(square.area(), 64 - 4 * corner_cut * corner_cut, 1e-5);
}

TEST(Offset, ShrinkingPastTheMiddleLeavesNothing) {
  for (const double distance : {-0.9, -5.0, -1e20}) {
    Polygon triangle;
    ASSERT_TRUE(triangle.assign(circle({0, 0}, 1.7, 3)));
    ASSERT_TRUE(triangle.offset(distance));
    EXPECT_EQ(triangle.area(), 0);
  }
}

TEST(Simplify, KeepsEveryIslandAndHoleWithinTheTolerance) {
  for (int seed = 0; seed < case_count(30); ++seed) {
    const Polygon before = blobs(seed);
    Polygon after = blobs(seed);
    const double tolerance = seed % 3 == 0 ? 30 : 1;
    ASSERT_TRUE(after.simplify(tolerance));
    ASSERT_TRUE(keeps_the_guarantee(after));
    EXPECT_EQ(ring_counts(after), ring_counts(before));
    EXPECT_LT(corner_count(after), corner_count(before) * 3 / 4);
    const Geos edge = Geos::of(after.islands()).boundary();
    for (const Ring ring : before.shape().rings) {
      for (const Point corner : ring) {
        ASSERT_LE(edge.distance(Geos::point(corner)), tolerance);
      }
    }
  }
}

TEST(ConvexParts, AreConvexSmallAndTileTheRegion) {
  for (int seed = 0; seed < case_count(12); ++seed) {
    Polygon region = blobs(seed);
    const std::size_t most = 3 + seed % 6;
    std::vector<Geos> parts;
    double area = 0;
    for (const Ring part : region.convex_parts(static_cast<int>(most)).value()) {
      ASSERT_LE(part.size(), most);
      for (std::size_t i = 0; i < part.size(); ++i) {
        ASSERT_GT(cross(part[(i + 1) % part.size()] - part[i], part[(i + 2) % part.size()] - part[i]), 0);
      }
      area += parts.emplace_back(Geos::of(part)).area();
    }
    EXPECT_NEAR(area, region.area(), 1e-9);
    EXPECT_LT(Geos::union_of(parts).mismatch(Geos::of(region.islands())), 1e-9);
  }
}

TEST(AlphaOutline, FollowsPixelArtExactly) {
  Random random(5);
  io::Image image(23, 17);
  std::vector<Geos> squares;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      if (random.below(5) < 3) {
        image.at(x, image.height - 1 - y) = Color{};
        squares.push_back(
            Geos::of(Points{{x + 0.0, y + 0.0}, {x + 1.0, y + 0.0}, {x + 1.0, y + 1.0}, {x + 0.0, y + 1.0}}));
      }
    }
  }
  Polygon region;
  ASSERT_TRUE(region.assign(image.view()));
  EXPECT_TRUE(keeps_the_guarantee(region));
  EXPECT_EQ(Geos::of(region.islands()).mismatch(Geos::union_of(squares)), 0);
  EXPECT_EQ(region.islands().size(), Geos::union_of(squares).polygon_count());
}

TEST(AlphaOutline, FindsASoftEdgeBetweenPixels) {
  const Point centre = {30.3, 24.6};
  io::Image image(64, 48);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const double outside = length(Point{x + 0.5, image.height - y - 0.5} - centre) - 20;
      image.at(x, y).a =
          static_cast<std::uint8_t>(std::lround(255 * std::clamp(0.5 - outside / 2, 0.0, 1.0)));
    }
  }
  Polygon disc;
  ASSERT_TRUE(disc.assign(image.view()));
  ASSERT_EQ(disc.shape().rings.size(), 1U);
  EXPECT_LT(disc.shape().rings[0].size(), 40U);
  for (const Point corner : disc.shape().rings[0]) {
    EXPECT_NEAR(length(corner - centre), 20, 0.05);
  }
}

}  // namespace
}  // namespace hariko::testing
