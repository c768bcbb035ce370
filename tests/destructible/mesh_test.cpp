#include <algorithm>

#include "destructible/inspection.h"
#include "io/image_file.h"

namespace hariko::testing {
namespace {

/// Calls `visit(a, b, c)` for every triangle.
template <class Visit>
void for_each_triangle(std::span<const MeshPage> pages, Visit visit) {
  for (const auto& [id, corners] : uploaded(pages)) {
    for (std::size_t i = 0; i < corners.size(); i += 3) {
      visit(corners[i], corners[i + 1], corners[i + 2]);
    }
  }
}

double area_of(const Vertex& a, const Vertex& b, const Vertex& c) {
  return cross(widened(b.position - a.position), widened(c.position - a.position)) / 2;
}

TEST(Pages, UploadingOnlyTheChangedOnesKeepsAnEngineInStep) {
  const Workload terrain = terrain_workload(0.1);
  for (const IndexWidth width : {IndexWidth::bits16, IndexWidth::bits32}) {
    Destructible shape = played(terrain, 0, {.format = {width, 1024}, .fringe = 1});
    Uploaded held;
    std::size_t uploads = 0;
    for (const Points& cut : terrain.cuts) {
      ASSERT_TRUE(shape.subtract(polygon(cut)));
      const std::span<const MeshPage> changed = shape.changed_pages();
      uploads += changed.size();
      upload(changed, held);
      ASSERT_TRUE(std::ranges::all_of(changed, [&](const MeshPage& page) {
        return page.vertices.size() <= 1024 && page.indices.width == width;
      }));
    }
    EXPECT_EQ(held, uploaded(shape.pages()));
    EXPECT_GT(held.size(), 20U);
    EXPECT_LT(uploads, terrain.cuts.size() * 3);
    ASSERT_TRUE(shape.subtract(circle({}, 1e6)));
    upload(shape.changed_pages(), held);
    EXPECT_TRUE(held.empty());
  }
}

TEST(Pages, FollowTheEnginesWindingAndV) {
  Destructible shape =
      played(star_workload(), 30, {.format = {.clockwise = true, .flip_v = true}, .fringe = 0.01});
  for_each_triangle(shape.pages(), [](const Vertex& a, const Vertex& b, const Vertex& c) {
    ASSERT_LT(area_of(a, b, c), 0);
    ASSERT_NEAR(a.uv.y, (1 - a.position.y) / 2, a.color.a == 0 ? 0.02 : 1e-6);
  });
}

/// An upright 12x8 sprite whose pixels name their own place, with its top right corner clear.
Color sprite_pixel(int x, int y) {
  return {static_cast<std::uint8_t>(x), static_cast<std::uint8_t>(y), 0,
          static_cast<std::uint8_t>(x >= 8 && y >= 5 ? 0 : 255)};
}

io::Image atlas_with_sprite(int quarter_turns) {
  io::Image atlas(40, 30, Color{99, 99, 99, 255});
  for (int y = 0; y < 8; ++y) {
    for (int x = 0; x < 12; ++x) {
      const std::array<std::pair<int, int>, 4> stored = {{{x, 7 - y}, {y, x}, {11 - x, y}, {7 - y, 11 - x}}};
      atlas.at(5 + stored[quarter_turns].first, 3 + stored[quarter_turns].second) = sprite_pixel(x, y);
    }
  }
  return atlas;
}

TEST(Sprite, EveryPointKeepsItsTexelWhateverThePackingAndTheCuts) {
  for (int variant = 0; variant < 16; ++variant) {
    const int turns = variant % 4;
    const bool flip_x = (variant & 4) != 0;
    const bool flip_y = (variant & 8) != 0;
    const io::Image atlas = atlas_with_sprite(turns);
    Destructible sprite = checked(Destructible::from_image(
        atlas.view(),
        {{5, 3, turns % 2 == 0 ? 12 : 8, turns % 2 == 0 ? 8 : 12}, turns, flip_x, flip_y, {0.5, 0.25}, 4}));
    EXPECT_EQ(sprite.area(), (12 * 8 - 4 * 3) / 16.0);
    ASSERT_TRUE(sprite.subtract(circle({0.1, 0.2}, 0.4)));
    for_each_triangle(sprite.pages(), [&](const Vertex& a, const Vertex& b, const Vertex& c) {
      const Vec2 pixel = (a.position * 0.31F + b.position * 0.32F + c.position * 0.37F) * 4 + Vec2{6, 2};
      const Vec2 uv = a.uv * 0.31F + b.uv * 0.32F + c.uv * 0.37F;
      const Color expected = sprite_pixel(static_cast<int>(flip_x ? 12 - pixel.x : pixel.x),
                                          static_cast<int>(flip_y ? 8 - pixel.y : pixel.y));
      ASSERT_EQ(atlas.at(static_cast<int>(uv.x * 40), static_cast<int>((1 - uv.y) * 30)), expected)
          << variant;
    });
  }
}

TEST(Sprite, MayBeACellOfASheet) {
  io::Image sheet(8, 4);
  sheet.at(6, 0) = sheet.at(7, 0) = sheet.at(1, 1) = {9, 9, 9, 255};
  const PixelRect cell = checked(sheet_cell(sheet.view(), 2, 1, 1));
  Destructible sprite = checked(Destructible::from_image(sheet.view(), {.cell = cell}));
  EXPECT_EQ(sprite.area(), 2);
  EXPECT_TRUE(sprite.contains({3, 3.5}));
  EXPECT_FALSE(Destructible::from_image(sheet.view(), {.cell = {5, 0, 4, 4}}));
}

TEST(Fringe, IsAnUnbrokenRimThatIgnoresTheSeams) {
  constexpr double width = 0.5;
  Destructible shape = checked(Destructible::from_shape(circle({}, 100, 300), {.fringe = width}));
  for (int i = 0; i < 25; ++i) {
    ASSERT_TRUE(shape.subtract(circle({i % 5 * 25.0 - 50, std::floor(i / 5.0) * 25 - 50}, 10, 40)));
  }
  std::vector<Geos> rim;
  double summed = 0;
  for_each_triangle(shape.pages(), [&](const Vertex& a, const Vertex& b, const Vertex& c) {
    if (std::min({a.color.a, b.color.a, c.color.a}) == 0) {
      summed +=
          rim.emplace_back(Geos::of(Points{widened(a.position), widened(b.position), widened(c.position)}))
              .area();
    }
  });
  const Geos expected = region_of(shape).buffer(width, 4, 10).combine(Boolean::subtract, region_of(shape));
  EXPECT_LT(Geos::union_of(rim).mismatch(expected), expected.area() * 2e-3);
  EXPECT_NEAR(summed, Geos::union_of(rim).area(), 1e-6);
}

TEST(Fringe, KeepsItsWidthAtTinyEdgesAndSharpCorners) {
  Destructible shape =
      checked(Destructible::from_shape(rectangle({0, 0}, {10, 10}), {.fringe = 0.1, .strip = {0.1, 0.1}}));
  ASSERT_TRUE(shape.subtract(thick_path(Points{{0, 7}, {5, 6}, {10, 1}}, 1)));
  ASSERT_TRUE(shape.subtract(polygon(Points{{1, 1}, {8, -0.5}, {1, 0.6}})));
  const Geos near = region_of(shape).buffer(0.098, 32).combine(Boolean::subtract, region_of(shape));
  for (const std::span<const MeshPage> pages : {shape.pages(), shape.strip_pages()}) {
    std::vector<Geos> drawn;
    for_each_triangle(pages, [&](const Vertex& a, const Vertex& b, const Vertex& c) {
      drawn.push_back(Geos::of(Points{widened(a.position), widened(b.position), widened(c.position)}));
    });
    EXPECT_LT(near.combine(Boolean::subtract, Geos::union_of(drawn)).area(), 1e-4);
  }
}

TEST(EdgeStrip, IsNotShearedByASharpCorner) {
  Destructible wedge =
      checked(Destructible::from_shape(polygon(Points{{0, 0}, {100, 0}, {0, 30}}), {.strip = {2, 1, 10}}));
  const double repeats_per_unit = 23 / (130 + std::hypot(100, 30));
  std::size_t along_base = 0;
  for_each_triangle(wedge.strip_pages(), [&](const Vertex& a, const Vertex& b, const Vertex& c) {
    if (std::max({a.position.y, b.position.y, c.position.y}) < 2.001 && area_of(a, b, c) > 50) {
      ++along_base;
      EXPECT_NEAR(b.uv.x - a.uv.x, (a.position.x - b.position.x) * repeats_per_unit, 0.01);
      EXPECT_NEAR(c.uv.x - a.uv.x, (a.position.x - c.position.x) * repeats_per_unit, 0.01);
    }
  });
  EXPECT_EQ(along_base, 2U);
}

TEST(EdgeStrip, RunsOnAcrossSeamsAndOnlyAlongCuts) {
  Destructible shape =
      checked(Destructible::from_shape(rectangle({0, 0}, {100, 100}), {.strip = {2, 1, 10, true}}));
  EXPECT_TRUE(shape.strip_pages().empty());
  ASSERT_TRUE(shape.subtract(circle({50.5, 50.5}, 30, 120)));
  double area = 0;
  for_each_triangle(shape.strip_pages(), [&](const Vertex& a, const Vertex& b, const Vertex& c) {
    area += area_of(a, b, c);
    const Point offset = widened(a.position) - Point{50.5, 50.5};
    EXPECT_NEAR(length(offset), a.uv.y == 0 ? 32 : 29, 0.03);
    // The circle is 18.85 repeats round, so it holds 19, and has no seam where it closes.
    EXPECT_NEAR(std::remainder(a.uv.x - std::atan2(offset.y, offset.x) * 19 / (2 * pi), 1), 0, 0.01);
  });
  EXPECT_NEAR(area, pi * (32 * 32 - 29 * 29), 0.5);
}

}  // namespace
}  // namespace hariko::testing
