#include <algorithm>
#include <set>

#include "destructible/inspection.h"

namespace hariko::testing {
namespace {

using Kind = IslandEvent::Kind;

Destructible bar(const DestructibleOptions& options = {}) {
  return checked(Destructible::from_shape(rectangle({0, 0}, {10, 2}), options));
}

TEST(Island, ASplitReportsBothPartsWithTheirMass) {
  Destructible shape = bar();
  const std::uint32_t id = checked(shape.islands())[0].id;
  const Edit edit = shape.subtract(rectangle({3, -1}, {4, 3}));
  ASSERT_EQ(edit.events.size(), 1U);
  const auto& [kind, part, rest] = edit.events[0];
  EXPECT_EQ(kind, Kind::split);
  EXPECT_EQ(rest.id, id);
  EXPECT_EQ(part.area, 6);
  EXPECT_EQ(rest.area, 12);
  EXPECT_EQ(part.centroid, (Point{1.5, 1}));
  EXPECT_NEAR(part.inertia, 6 * (9 + 4) / 12.0, 1e-9);
  EXPECT_NEAR(rest.inertia, 12 * (36 + 4) / 12.0, 1e-9);
}

TEST(Island, AdditionsCreateMergeAndSwallow) {
  Destructible shape = bar();
  const Edit apart = shape.add(rectangle({0, 3}, {1, 4}));
  ASSERT_EQ(apart.events.size(), 1U);
  EXPECT_EQ(apart.events[0].kind, Kind::created);
  const std::uint32_t speck = apart.events[0].island.id;
  const Edit over = shape.add(rectangle({-1, 1}, {2, 5}));
  ASSERT_EQ(over.events.size(), 1U);
  EXPECT_EQ(over.events[0].kind, Kind::merged);
  EXPECT_EQ(over.events[0].other.id, speck);
  EXPECT_EQ(over.events[0].island.area, 30);
}

TEST(Island, TheCoreOfARingShapedCutSplitsOff) {
  Destructible shape = bar();
  const OwnedRings moat = {
      {{{4, 0.25}, {6, 0.25}, {6, 1.75}, {4, 1.75}}, {{4.5, 0.5}, {5.5, 0.5}, {5.5, 1.5}, {4.5, 1.5}}}};
  const Edit edit = shape.subtract(moat.shape());
  ASSERT_EQ(edit.events.size(), 1U);
  EXPECT_EQ(edit.events[0].kind, Kind::split);
  EXPECT_EQ(edit.events[0].island.area, 1);
}

TEST(Island, EventsAloneKeepAGameInStep) {
  for (int seed = 0; seed < case_count(6); ++seed) {
    Random random(seed);
    const Lattice lattice = {32U << seed % 3, 1, {}};
    Destructible shape = lattice.solid({.dust_area = 2});
    std::set<std::uint32_t> known = {checked(shape.islands())[0].id};
    for (int i = 0; i < 400; ++i) {
      const Edit edit = i % 50 == 49 ? shape.drop_dust() : RandomEdit::draw(random, lattice).apply(shape);
      for (const auto& [kind, island, other] : edit.events) {
        const bool born = kind == Kind::created || kind == Kind::split;
        ASSERT_TRUE(born ? known.insert(island.id).second
                         : known.erase(kind == Kind::merged ? other.id : island.id) == 1);
      }
      ASSERT_TRUE(std::ranges::equal(known, checked(shape.islands()), {}, {}, &IslandInfo::id));
    }
    ASSERT_TRUE(keeps_the_guarantee(shape));
    const std::span<const Island> outlines = checked(shape.outlines());
    for (std::size_t i = 0; i < outlines.size(); ++i) {
      const IslandInfo island = checked(shape.islands())[i];
      EXPECT_FALSE(island.dust);
      EXPECT_LT(length(island.centroid - Geos::of(outlines.subspan(i, 1)).centroid()), 1e-9);
    }
  }
}

TEST(Island, AnchorsTellWhichAreHeld) {
  Destructible shape = bar();
  ASSERT_TRUE(shape.set_anchors(std::array{Box{{0, -5}, {0, 5}}}));
  EXPECT_TRUE(checked(shape.islands())[0].held);
  const IslandEvent split = shape.subtract(rectangle({6, -1}, {7, 3})).events[0];
  EXPECT_FALSE(split.island.held);
  EXPECT_TRUE(split.other.held);
  const Edit undercut = shape.subtract(rectangle({-1, -1}, {1, 3}));
  ASSERT_EQ(undercut.events.size(), 1U);
  EXPECT_EQ(undercut.events[0].kind, Kind::loosened);
  ASSERT_TRUE(shape.set_anchors(std::array{Box{{8, 1}, {8, 1}}}));
  EXPECT_FALSE(checked(shape.islands())[0].held);
  EXPECT_TRUE(checked(shape.islands())[1].held);
}

TEST(Island, DetachingMovesExactlyThatIsland) {
  for (const bool tracked : {true, false}) {
    Destructible shape = played(terrain_workload(0.05), SIZE_MAX, {.track_islands = tracked});
    while (!checked(shape.islands()).empty()) {
      const std::size_t count = checked(shape.islands()).size();
      const IslandInfo island = checked(shape.islands())[count / 2];
      const Geos expected = Geos::of(checked(shape.outlines()).subspan(count / 2, 1));
      Destructible loose = checked(shape.detach(island.id));
      ASSERT_TRUE(keeps_the_guarantee(loose));
      ASSERT_TRUE(keeps_the_guarantee(shape));
      ASSERT_EQ(checked(shape.islands()).size(), count - 1);
      ASSERT_LE(region_of(loose).mismatch(expected), expected.length() * 1e-4);
    }
  }
}

TEST(Island, ASliceAlwaysPartsWhatItCrosses) {
  Random random(2);
  for (int i = 0; i < 100; ++i) {
    Destructible disc = checked(Destructible::from_shape(circle({}, 1, 100)));
    const Point through = {random.uniform(-0.6, 0.6), random.uniform(-0.6, 0.6)};
    const Point along = {random.uniform(-1, 1), random.uniform(-1, 1)};
    const Points bent = {through + along * 1e3, through,
                         through + Point{random.uniform(-1, 1), random.uniform(-1, 1)} * 1e3};
    const Edit edit = i % 2 == 0 ? disc.slice_line(through, through + along * 1e-3) : disc.slice(bent);
    EXPECT_LT(edit.area, 1e-5);
    ASSERT_EQ(checked(disc.islands()).size(), 2U);
    ASSERT_TRUE(keeps_the_guarantee(disc));
  }
}

TEST(Island, ShatteringMakesTheAskedNumberOfConvexShards) {
  for (const double radius : {0.0, 20.0}) {
    Destructible pane = checked(Destructible::from_shape(circle({}, 50, 64)));
    const Edit edit = pane.shatter({1, 2}, {.pieces = 30, .radius = radius, .seed = 7});
    EXPECT_LT(edit.area, 0.1);
    EXPECT_EQ(checked(pane.islands()).size(), radius == 0 ? 30U : 31U);
    ASSERT_TRUE(keeps_the_guarantee(pane));
    for (const Island& shard : checked(pane.outlines()).subspan(1)) {
      const Geos convex_if_unchanged = Geos::of(shard.rings[0]).buffer(50, 4, 1e3).buffer(-50, 4, 1e3);
      EXPECT_NEAR(convex_if_unchanged.area(), shard.area, 0.05);
    }
  }
}

}  // namespace
}  // namespace hariko::testing
