#include <algorithm>
#include <cstring>

#include "destructible/archive.h"
#include "destructible/inspection.h"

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

TEST(Save, TheChecksumIsTheStandardCrc32) {
  EXPECT_EQ(cells::checksum(std::as_bytes(std::span("123456789", 9))), 0xcbf43926);
}

/// Pins the result, so that another processor or compiler cannot differ unnoticed.
TEST(Save, GivesTheSameBytesEverywhere) {
  Destructible shape = played(star_workload());
  const Saved bytes = saved(shape);
  EXPECT_EQ(cells::checksum(std::span(bytes).first(bytes.size() - 4)), 2582109958U);
}

}  // namespace
}  // namespace hariko::testing
