#include "destructible/inspection.h"
#include "support/counting_allocator.h"

namespace hariko::testing {
namespace {

TEST(Edit, SequencesOnACoarseLatticeAgreeWithGeos) {
  for (int seed = 0; seed < case_count(10); ++seed) {
    Random random(seed);
    const Lattice lattice = {8U << seed % 3, seed % 2 == 0 ? 1 : 0.375, {}};
    const double extent = lattice.box().size().x;
    Destructible shape = lattice.solid();
    for (int i = 0; i < 100; ++i) {
      SCOPED_TRACE(::testing::Message() << "seed " << seed << ", edit " << i);
      const Geos before = region_of(shape);
      const RandomEdit edit = RandomEdit::draw(random, lattice);
      const Edit done = edit.apply(shape);
      ASSERT_TRUE(done);
      ASSERT_TRUE(keeps_the_guarantee(shape));
      const Geos expected = before.combine(edit.operation, Geos::filled({edit.ring}, FillRule::non_zero));
      const double allowance = (expected.length() + extent) * extent * 0x1p-23;
      ASSERT_LE(region_of(shape).mismatch(expected), allowance);
      ASSERT_NEAR(done.area, std::abs(expected.area() - before.area()), allowance);
    }
  }
}

TEST(Edit, KeepsTheGuaranteeWhenEveryFeatureIsAFewGridStepsAcross) {
  // At 2^52 doubles are whole numbers, so the grid is as coarse as the lattice, and every crossing rounds.
  for (int seed = 0; seed < case_count(12); ++seed) {
    Random random(seed);
    const Lattice lattice = {16U << seed % 6, 1, {0x1p52, 0x1p52}};
    Destructible shape = lattice.solid();
    for (int i = 0; i < 300; ++i) {
      ASSERT_TRUE(RandomEdit::draw(random, lattice).apply(shape)) << "seed " << seed << ", edit " << i;
      ASSERT_TRUE(i % 3 != 2 || keeps_the_guarantee(shape))
          << "seed " << seed << ", edit " << i << keeps_the_guarantee(shape).message();
    }
  }
}

TEST(Edit, TheWorkloadsEndAsGeosSays) {
  for (const Workload& workload : {star_workload(), terrain_workload(0.2), dig_workload()}) {
    const std::size_t count = std::min<std::size_t>(workload.cuts.size(), 1000);
    std::vector<Geos> cuts;
    cuts.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
      cuts.push_back(Geos::of(workload.cuts[i]));
    }
    const Geos expected = Geos::of(workload.outline).combine(Boolean::subtract, Geos::union_of(cuts));
    Destructible shape = played(workload, count);
    EXPECT_TRUE(keeps_the_guarantee(shape)) << workload.name;
    EXPECT_LE(region_of(shape).mismatch(expected), expected.length() * shape.bounds().size().x * 0x1p-24)
        << workload.name;
    EXPECT_EQ(checked(shape.islands()).size(), expected.polygon_count()) << workload.name;
  }
}

TEST(Edit, AnEdgeThatIsNickedThousandsOfTimesDoesNotDrift) {
  const Point far_end = {1000, 370.123};
  const Point normal = perpendicular(far_end) / length(far_end);
  Destructible wedge = checked(Destructible::from_shape(polygon(Points{{0, 0}, {1000, 0}, far_end})));
  for (int i = 1; i < 4000; ++i) {
    ASSERT_TRUE(wedge.subtract(circle(far_end * (i / 4000.0) + normal * 0.02, 0.1, 4)));
  }
  std::size_t on_edge = 0;
  for (const Point corner : checked(wedge.outlines())[0].rings[0]) {
    const double off = dot(corner, normal);
    EXPECT_LE(off, 1000 * 0x1p-22);
    on_edge += std::abs(off) <= 1000 * 0x1p-22 ? 1 : 0;
  }
  EXPECT_GE(on_edge, 2 * 3999U);
}

TEST(Edit, CornersThatItDoesNotComeNearNeverMove) {
  const Workload star = star_workload();
  Destructible shape = played(star, 0);
  const Ring outline = checked(shape.outlines())[0].rings[0];
  const Points before(outline.begin(), outline.end());
  for (const Points& cut : star.cuts) {
    ASSERT_TRUE(shape.subtract(polygon(cut).transformed({{0.8, 0}, {0, 0.8}, {}})));
  }
  const Ring after = checked(shape.outlines())[0].rings[0];
  for (const Point corner : before) {
    const bool is_true_corner = std::abs(length(corner) - 1) < 1e-6;
    EXPECT_TRUE(!is_true_corner || std::find(after.begin(), after.end(), corner) != after.end());
  }
}

TEST(Edit, DiggingAndFillingOnePlaceDoesNotGrow) {
  CountingAllocator memory;
  Destructible ground = played(terrain_workload(0.02), SIZE_MAX, {.allocator = &memory});
  Random random(4);
  const auto churn = [&](int rounds) {
    for (int i = 0; i < rounds; ++i) {
      const Shape blob = circle({random.uniform(200, 260), random.uniform(100, 160)}, random.uniform(8, 30));
      ASSERT_TRUE(i % 2 == 0 ? ground.subtract(blob) : ground.add(blob));
    }
  };
  churn(10000);
  const std::size_t settled = memory.live_bytes;
  const std::size_t allocations = memory.allocations;
  churn(10000);
  EXPECT_LT(memory.live_bytes, settled * 5 / 4);
  EXPECT_LT(memory.allocations - allocations, 100U);
  EXPECT_TRUE(keeps_the_guarantee(ground));
}

TEST(Edit, FillingWhatWasDugLeavesNoTrace) {
  Destructible ground = checked(Destructible::from_shape(rectangle({0, 0}, {100, 100})));
  for (int i = 0; i < 20; ++i) {
    const Shape hole = circle({50.3 + i, 49.1}, 17.77, 200);
    ASSERT_TRUE(ground.subtract(hole) && ground.add(hole));
    ASSERT_EQ(ground.area(), 10000);
    ASSERT_EQ(checked(ground.outlines())[0].rings.size(), 1U);
  }
}

TEST(Edit, TheWholeTerrainTakesUnder16Megabytes) {
  CountingAllocator memory;
  {
    const Destructible terrain = played(terrain_workload(), SIZE_MAX, {.allocator = &memory});
    EXPECT_LT(memory.peak_bytes, 16'000'000U);
    RecordProperty("bytes", static_cast<int>(memory.live_bytes));
  }
  EXPECT_EQ(memory.live_bytes, 0U);
}

TEST(Edit, TakesCuttersUnderAnyAffineMap) {
  const Affine mirror_and_shear = {{-2, 0}, {1, 3}, {50, 50}};
  const Points path = {{-10, 0}, {10, 0}, {10, 8}};
  const std::array cases = {
      std::pair(circle({}, 5, 4), 50.0), std::pair(capsule({-5, 0}, {5, 0}, 2, 4), 48.0),
      std::pair(thick_path(path, 2, 4), 57.5), std::pair(rectangle({1, 1}, {-2, 3}), 6.0)};
  for (const auto& [cutter, area] : cases) {
    Destructible slab = checked(Destructible::from_shape(rectangle({0, 0}, {100, 100})));
    EXPECT_NEAR(slab.subtract(cutter.transformed(mirror_and_shear)).area, 6 * area, 1e-3);
  }
}

TEST(Edit, TakesACutterOfTenThousandCornersAndAShapeOfTenThousandHoles) {
  OwnedRings sieve = {{{{0, 0}, {101, 0}, {101, 101}, {0, 101}}}};
  for (int i = 0; i < 10000; ++i) {
    const Point at = Point{1, 1} + Point{static_cast<double>(i % 100), std::floor(i / 100.0)};
    sieve.points.push_back({at, at + Point{0.5, 0}, at + Point{0.25, 0.5}});
  }
  Destructible shape = checked(Destructible::from_shape(sieve.shape()));
  EXPECT_NEAR(shape.area(), 101 * 101 - 1250, 1e-3);
  EXPECT_NEAR(shape.subtract(circle({50.25, 50.25}, 40, 10000)).area, pi * 1600 * 0.875, 3);
  EXPECT_TRUE(Destructible::load(checked(shape.save())));
  EXPECT_TRUE(keeps_the_guarantee(shape));
}

TEST(Edit, CutsADenseShakyPathAsGeosBuffersIt) {
  Random random(5);
  Points path;
  for (int i = 0; i < 600; ++i) {
    const Point shake = {random.uniform(-0.2, 0.2), random.uniform(-0.2, 0.2)};
    path.push_back(Point{50 + 30 * std::sin(i * 0.011), 50 + 20 * std::sin(i * 0.022)} + shake);
  }
  const Geos buffered = Geos::line(path).buffer(4, 256);
  // The sides of a 32-gon lie within this of its circle.
  const double slack = buffered.length() * 4 * (1 - std::cos(pi / 32));
  Destructible slab = checked(Destructible::from_shape(rectangle({0, 0}, {100, 100})));
  Destructible debris;
  ASSERT_TRUE(slab.subtract(thick_path(path, 8), &debris));
  EXPECT_LT(region_of(debris).mismatch(buffered), slack);
  EXPECT_EQ(checked(slab.islands()).size(), 3U);
  EXPECT_TRUE(keeps_the_guarantee(slab));
  Polygon whole;
  ASSERT_TRUE(whole.assign(thick_path(path, 8)));
  EXPECT_LT(Geos::of(whole.islands()).mismatch(buffered), slack);
}

TEST(Edit, AThickPathCoversEveryKindOfBend) {
  for (int seed = 0; seed < case_count(120); ++seed) {
    Random random(seed);
    // On a small lattice, paths double back, go straight on and stand still.
    const Points path = lattice_ring(random, 2 + seed % 9, 2 + seed % 5, 1, {});
    const int sides = 3 + seed % 14;
    const double radius = random.uniform(0.1, 3);
    Polygon thick;
    ASSERT_TRUE(thick.assign(thick_path(path, 2 * radius, sides)));
    const Geos covered = Geos::of(thick.islands());
    std::vector<Geos> inner;
    std::vector<Geos> outer;
    for (std::size_t i = 1; i < path.size(); ++i) {
      const Geos step =
          path[i - 1] == path[i] ? Geos::point(path[i]) : Geos::line(Ring(path).subspan(i - 1, 2));
      inner.push_back(step.buffer(0.999 * radius * std::cos(pi / sides), 128));
      outer.push_back(step.buffer(1.001 * radius, 128));
    }
    EXPECT_EQ(Geos::union_of(inner).combine(Boolean::subtract, covered).area(), 0) << seed;
    EXPECT_EQ(covered.combine(Boolean::subtract, Geos::union_of(outer)).area(), 0) << seed;
  }
}

TEST(Edit, DebrisIsExactlyWhatWasRemoved) {
  Destructible shape = played(star_workload(), 60);
  const Geos before = region_of(shape);
  Destructible debris;
  const Edit edit = shape.subtract(capsule({-1, -0.4}, {1, 0.5}, 0.15), &debris);
  ASSERT_TRUE(edit);
  EXPECT_TRUE(keeps_the_guarantee(debris));
  EXPECT_NEAR(debris.area(), edit.area, 1e-6);
  EXPECT_LT(region_of(debris).mismatch(before.combine(Boolean::subtract, region_of(shape))), 1e-6);
  EXPECT_FALSE(shape.subtract(circle({}, 1), &shape));
}

TEST(Edit, AHugeCutterEmptiesIt) {
  for (const double radius : {10.0, 1e12, 1e300}) {
    Destructible shape = played(star_workload());
    const double area = shape.area();
    EXPECT_EQ(shape.subtract(circle({}, radius)).area, area);
    EXPECT_TRUE(shape.pages().empty());
    EXPECT_TRUE(checked(shape.islands()).empty());
  }
}

TEST(Edit, RefusesBadInputAndStaysAsItWas) {
  Destructible shape = played(star_workload(), 20);
  const Uploaded before = uploaded(shape.changed_pages());
  EXPECT_STREQ(shape.subtract(circle({NAN, 0}, 1)).status.message, "a point of the shape is not finite");
  EXPECT_STREQ(shape.add(circle({2, 0}, 0.5)).status.message, "the addition reaches outside the bounds");
  EXPECT_FALSE(shape.intersect(rectangle({0, 0}, {INFINITY, 1})));
  EXPECT_FALSE(shape.subtract(circle({}, 1).transformed({{NAN, 0}, {0, 1}, {}})));
  EXPECT_FALSE(shape.slice_line({1, 1}, {1, 1}));
  EXPECT_FALSE(shape.slice(Points{{0, 0}, {NAN, 1}}));
  EXPECT_FALSE(shape.shatter({0, INFINITY}));
  EXPECT_FALSE(shape.detach(12345));
  EXPECT_EQ(shape.subtract(capsule({-1e18, -1e18}, {1e18, 1e18}, 0.5)).status.error, Error::limit);
  EXPECT_FALSE(Destructible().subtract(circle({}, 1)));
  EXPECT_TRUE(shape.changed_pages().empty());
  EXPECT_EQ(uploaded(shape.pages()), before);
}

TEST(Edit, StaysAsItWasWhicheverAllocationIsRefused) {
  CountingAllocator memory;
  const Lattice lattice = {64, 1, {}};
  Destructible starved = lattice.solid({.fringe = 0.1, .allocator = &memory});
  Destructible fed = lattice.solid({.fringe = 0.1});
  Random random(8);
  std::size_t refusals = 0;
  for (int i = 0; i < 150; ++i) {
    const RandomEdit edit = RandomEdit::draw(random, lattice);
    const Uploaded before = uploaded(starved.pages());
    Destructible debris;
    for (std::size_t allowed = 0;; ++allowed, ++refusals) {
      memory.refuse_from = memory.allocations + allowed;
      const Edit done = edit.apply(starved, i % 30 == 0 ? &debris : nullptr);
      if (done) {
        break;
      }
      ASSERT_EQ(done.status.error, Error::out_of_memory);
      ASSERT_EQ(uploaded(starved.pages()), before);
    }
    memory.refuse_from = SIZE_MAX;
    ASSERT_TRUE(edit.apply(fed));
    ASSERT_EQ(starved.area(), fed.area());
    ASSERT_EQ(checked(starved.islands()).size(), checked(fed.islands()).size());
  }
  EXPECT_GT(refusals, 100U);
}

TEST(Query, ARayMayBeAnyLength) {
  const Destructible square = checked(Destructible::from_shape(rectangle({0, 0}, {10, 10})));
  EXPECT_NEAR(square.ray_cast({-1, 5}, {1e300, 5}).value().point.x, 0, 1e-12);
}

TEST(Query, AgreesWithGeos) {
  Destructible shape = played(star_workload());
  const Geos solid = region_of(shape);
  Random random(6);
  const auto anywhere = [&] { return Point{random.uniform(-1.2, 1.2), random.uniform(-1.2, 1.2)}; };
  for (int i = 0; i < 150; ++i) {
    const Point from = anywhere();
    const Point to = anywhere();
    const double clearance = solid.distance(Geos::point(from));
    ASSERT_EQ(shape.contains(from), clearance == 0);
    ASSERT_EQ(checked(shape.overlaps(circle(from, 0.03, 512))), clearance < 0.03);
    if (const auto hit = shape.ray_cast(from, to); clearance > 0) {
      ASSERT_EQ(hit.has_value(), solid.distance(Geos::line(Points{from, to})) == 0);
      if (hit) {
        EXPECT_GT(solid.distance(Geos::line(Points{from, from + (to - from) * (hit->fraction - 1e-6)})), 0);
        EXPECT_NEAR(solid.distance(Geos::point(hit->point + hit->normal * 1e-5)), 1e-5, 1e-8);
      }
    }
  }
}

}  // namespace
}  // namespace hariko::testing
