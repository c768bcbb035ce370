#include <algorithm>
#include <cstring>
#include <functional>

#include "destructible/archive.h"
#include "destructible/inspection.h"
#include "destructible/state.h"

namespace hariko::testing {
namespace {

using Saved = std::vector<std::byte>;

Saved saved(Destructible& shape) {
  const std::span<const std::byte> bytes = checked(shape.save());
  return {bytes.begin(), bytes.end()};
}

void reseal(Saved& bytes) {
  const std::uint32_t sum = cells::checksum(std::span(bytes).first(bytes.size() - 4));
  std::memcpy(&bytes[bytes.size() - 4], &sum, 4);
}

TEST(Save, ALoadedShapeContinuesBitForBit) {
  for (int seed = 0; seed < case_count(8); ++seed) {
    Random random(seed);
    const Lattice lattice = {32U << seed % 4, 1, {}};
    Destructible original = lattice.solid({.page_vertices = 100,
                                           .fringe = seed % 2 * 0.1,
                                           .strip = {0.2 * (seed % 3)},
                                           .track_islands = seed % 4 != 3,
                                           .dust_area = 1});
    ASSERT_TRUE(original.set_anchors(std::array{Box{{0, 0}, {5, 5}}}));
    Destructible copy;
    for (int i = 0; i < 300; ++i) {
      if (i % 30 == 0) {
        copy = checked(Destructible::load(saved(original)));
      }
      const RandomEdit edit = RandomEdit::draw(random, lattice);
      ASSERT_EQ(edit.apply(copy).area, edit.apply(original).area);
      ASSERT_TRUE(i % 70 != 0 || (copy.drop_dust() && original.drop_dust()));
      if (i % 10 == 9) {
        ASSERT_EQ(uploaded(copy.pages()), uploaded(original.pages())) << "seed " << seed << ", edit " << i;
        ASSERT_EQ(uploaded(copy.strip_pages()), uploaded(original.strip_pages()));
        ASSERT_TRUE(std::ranges::equal(checked(copy.islands()), checked(original.islands()),
                                       [](const IslandInfo& a, const IslandInfo& b) {
                                         return a.id == b.id && a.centroid == b.centroid &&
                                                a.inertia == b.inertia && a.held == b.held;
                                       }));
        ASSERT_EQ(saved(copy), saved(original));
      }
    }
  }
}

/// Any edit of a world that is 64 grid steps across, or a few times that. Gives what it took away.
Destructible edit_roughly(Destructible& shape, Random& random, const Lattice& lattice) {
  const RandomEdit edit = RandomEdit::draw(random, lattice);
  const Point a = edit.ring[0];
  const Point far = RandomEdit::draw(random, lattice).ring[0];
  Destructible debris;
  const std::uint32_t kind = random.below(32);
  const Edit done = kind == 0   ? shape.slice(edit.ring)
                    : kind == 1 ? shape.shatter(a, {.radius = lattice.size / 4.0, .seed = random.below(99)})
                    : kind == 2 ? shape.subtract(polygon(std::array{a, far, far + Point{1, 2}}), &debris)
                    : kind == 3 ? shape.add(polygon(std::array{a, far, far + Point{2, 1}}))
                    : kind == 4 ? shape.drop_dust()
                    : kind < 12 ? shape.subtract(circle(a, random.uniform(1, lattice.size / 16.0), 9))
                                : edit.apply(shape, kind == 12 ? &debris : nullptr);
  EXPECT_TRUE(done) << done.status.message;
  return debris;
}

TEST(Save, WhateverWasSavedLoads) {
  for (int seed = 0; seed < case_count(6); ++seed) {
    Random random(seed);
    const double half = 32 << seed % 3 * 2;
    const Lattice lattice = {static_cast<std::uint32_t>(2 * half), 1, {-half, -half}};
    // Thousands of edges in one cell, so that halving them leaves its seams until the end.
    const Points tangle = lattice_ring(random, 70, lattice.size, 1, lattice.origin);
    Destructible shape = checked(Destructible::from_shape(
        seed % 2 == 0 ? rectangle(lattice.box().min, lattice.box().max) : polygon(tangle, FillRule::even_odd),
        {.bounds = Box{{-0x1p24, -0x1p24}, {0x1p24, 0x1p24}},
         .strip = {seed % 4 * 0.5, 0, 9, seed % 8 > 3},
         .dust_area = 3}));
    for (int i = 0; i < (seed % 2 == 0 ? 250 : 25); ++i) {
      Destructible debris = edit_roughly(shape, random, lattice);
      for (Destructible* each : {&shape, debris.area() > 0 ? &debris : nullptr}) {
        const Status status = each == nullptr ? Status{} : Destructible::load(saved(*each)).status();
        ASSERT_TRUE(status) << status.message << ": seed " << seed << ", edit " << i;
      }
    }
  }
}

TEST(Save, RefusesEveryTruncationAndEveryChangedByte) {
  Destructible shape = played(star_workload(), 3);
  const Saved whole = saved(shape);
  for (std::size_t i = 0; i < whole.size(); ++i) {
    Saved damaged = whole;
    damaged[i] ^= std::byte{1} << i % 8;
    ASSERT_FALSE(Destructible::load(damaged));
    ASSERT_FALSE(Destructible::load(std::span(whole).first(i)));
  }
}

TEST(Save, NamesANewerVersion) {
  Destructible shape = played(star_workload(), 0);
  Saved bytes = saved(shape);
  bytes[4] = std::byte{2};
  reseal(bytes);
  EXPECT_STREQ(Destructible::load(bytes).status().message, "the save is from a newer version of hariko");
}

TEST(Save, ChecksItsStructureAsWellAsItsChecksum) {
  Destructible shape = played(star_workload(), 12);
  const Saved whole = saved(shape);
  std::size_t refused = 0;
  for (std::size_t i = 0; i + 4 < whole.size(); i += 3) {
    Saved forged = whole;
    forged[i] ^= std::byte{1} << i % 8;
    reseal(forged);
    Result<Destructible> loaded = Destructible::load(forged);
    refused += loaded ? 0 : 1;
    EXPECT_NE(loaded.status().error, Error::out_of_memory);
    EXPECT_TRUE(!loaded || loaded->outlines());
  }
  EXPECT_GT(refused, whole.size() / 3 / 2);
}

using exact::Edge;
using exact::GridPoint;
using Corners = std::vector<GridPoint>;

/// Loads a save whose two cells, left and right of x = 0, hold these rings. `forge` may change the right one.
std::string verdict_on(
    const std::vector<Corners>& left, const std::vector<Corners>& right,
    const std::function<void(std::span<Edge>)>& forge = [](std::span<Edge>) {}) {
  Destructible shape = checked(Destructible::from_shape(
      {}, {.bounds = Box{{-0x1p24, -0x1p24}, {0x1p24, 0x1p24}}, .track_islands = false}));
  Destructible::State& state = Destructible::State::of(shape);
  state.islands_fresh = false;
  EXPECT_TRUE(state.tree.halve(cells::CellTree::root, 0) && state.fill.start(3));
  for (const std::uint32_t id : {1, 2}) {
    Buffer<Edge> edges;
    for (const Corners& ring : id == 1 ? left : right) {
      EXPECT_TRUE(exact::append_ring(ring, edges));
    }
    for (Edge& edge : edges) {
      edge.flags |= edge.from.x == 0 && edge.to.x == 0 ? Edge::portal : 0;
    }
    forge(id == 2 ? edges.span() : std::span<Edge>());
    EXPECT_TRUE(state.tree.set_region(id, edges.span()));
    EXPECT_TRUE(edges.empty() || (state.fill.staged_vertices().push({}) &&
                                  state.fill.stage_mesh(id, state.tree[id].box.min, 0, true)));
  }
  state.fill.commit();
  return Destructible::load(saved(shape)).status().message;
}

Corners square(std::int32_t x, std::int32_t y, std::int32_t side) {
  return {{x, y}, {x + side, y}, {x + side, y + side}, {x, y + side}};
}

Corners hole(std::int32_t x, std::int32_t y, std::int32_t side) {
  return {{x, y}, {x, y + side}, {x + side, y + side}, {x + side, y}};
}

TEST(Save, RefusesRingsThatBoundNoSolid) {
  EXPECT_EQ(verdict_on({}, {square(10, 10, 90), hole(20, 20, 50), square(30, 30, 10)}), "");
  const std::vector<std::vector<Corners>> impossible = {
      {{{10, 10}, {90, 90}, {90, 10}, {10, 50}}},
      {square(10, 10, 50), square(30, 30, 50)},
      {square(10, 10, 90), square(30, 30, 10)},
      {square(10, 10, 50), square(10, 10, 50)},
      {square(10, 10, 10), square(20, 10, 10)},
      {square(10, 10, 10), hole(50, 50, 10)},
      {{{10, 10}, {50, 50}}},
      // One ring through two wedges that only touch.
      {{{10, 10}, {20, 10}, {20, 20}, {30, 20}, {30, 30}, {20, 30}, {20, 20}, {10, 20}}},
      // One edge passes through the pixel of a corner on the seam.
      {{{0, 0}, {9, 0}, {1, 100}}, {{0, 20}, {1, 200}, {0, 200}}},
      // These cross within half a step of the seam.
      {{{0, 0}, {9, 0}, {1, 100}}, {{0, 50}, {1, -50}, {5, -50}}}};
  for (const std::vector<Corners>& rings : impossible) {
    EXPECT_EQ(verdict_on({}, rings), "the save is damaged: its rings cross, or do not bound a solid")
        << "case " << &rings - impossible.data();
  }
}

TEST(Save, RefusesCellsThatDisagreeAboutTheirSeam) {
  const std::string disagree = "the save is damaged: two cells disagree about the seam between them";
  const Corners left = square(-50, 0, 50);
  const Corners right = square(0, 0, 50);
  const auto on_seam = [](auto change) {
    return [change](std::span<Edge> edges) { edges.empty() ? void() : change(edges.back()); };
  };
  EXPECT_EQ(verdict_on({left}, {right}), "");
  EXPECT_EQ(verdict_on({}, {right}), disagree);
  EXPECT_EQ(verdict_on({left}, {square(0, 10, 50)}), disagree);
  EXPECT_EQ(verdict_on({left}, {right}, on_seam([](Edge& edge) { edge.flags = Edge::closes; })), disagree);
  EXPECT_EQ(verdict_on({left}, {right}, on_seam([](Edge& edge) { edge.direction = {1, -1000}; })), disagree);
  // Both have a vertex that is neither's corner.
  EXPECT_EQ(verdict_on({{{-50, 0}, {0, 0}, {0, 9}, {0, 50}}}, {{{0, 0}, {50, 0}, {0, 50}, {0, 9}}}),
            disagree);
  EXPECT_EQ(verdict_on({left}, {right}, on_seam([](Edge& edge) { edge.offset = 3; })),
            "the save is damaged: an edge is off its line or its seam");
}

TEST(Save, IslandIdsNeverWrapRound) {
  for (const bool tracks : {true, false}) {
    Destructible shape = checked(Destructible::from_shape(circle({}, 9), {.track_islands = tracks}));
    ASSERT_TRUE(shape.islands());
    Saved bytes = saved(shape);
    // The next id comes before the count of ids, the one id and the checksum.
    std::fill_n(bytes.end() - 16, 4, std::byte{255});
    reseal(bytes);
    shape = checked(Destructible::load(bytes));
    EXPECT_EQ(shape.slice_line({0, 0}, {0, 1}).status.error, tracks ? Error::limit : Error::none);
    EXPECT_EQ(checked(shape.islands()).size(), tracks ? 1U : 2U);
    EXPECT_EQ(checked(shape.islands())[0].id, 1U);
  }
}

TEST(Save, TheChecksumIsTheStandardCrc32) {
  EXPECT_EQ(cells::checksum(std::as_bytes(std::span("123456789", 9))), 0xcbf43926);
  EXPECT_EQ(cells::checksum(std::as_bytes(std::span("The quick brown fox jumps over the lazy dog", 43))),
            0x414fa339);
}

/// Pins the result, so that another processor or compiler cannot differ unnoticed.
TEST(Save, GivesTheSameBytesEverywhere) {
  Destructible shape = played(star_workload());
  const Saved bytes = saved(shape);
  EXPECT_EQ(cells::checksum(std::span(bytes).first(bytes.size() - 4)), 2582109958U);
}

}  // namespace
}  // namespace hariko::testing
