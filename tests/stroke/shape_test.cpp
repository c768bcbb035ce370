// Textures, curves, dashes, pages, bad input and memory.
#include <gmock/gmock.h>

#include <limits>

#include "stroke/drawing.h"
#include "support/counting_allocator.h"
#include "support/stroke_inputs.h"

namespace hariko::testing {
namespace {

using ::testing::HasSubstr;

const std::vector<Vec2> level = {{0, 0}, {30, 0}, {100, 0}};

TEST(StrokeTexture, RunsUByDistanceAndVFromRightToLeft) {
  const io::FlatMesh mesh =
      flat(drawn(level, {.width = 10, .fringe = 0, .texture_rate = 0.02F, .texture_offset = 3}));
  EXPECT_EQ(mesh.vertices.size(), 6U);
  for (const Vertex& vertex : mesh.vertices) {
    EXPECT_NEAR(vertex.uv.x, 3 + vertex.position.x * 0.02, 1e-6);
    EXPECT_EQ(vertex.uv.y, vertex.position.y > 0 ? 1 : 0);
  }
}

TEST(StrokeTexture, StretchesOnceOrRepeatsOnEachSegment) {
  EXPECT_NEAR(sample(flat(drawn(level, {.width = 8, .texture_mode = TextureMode::stretch})), {65, 0}).uv.x,
              0.65, 0.005);
  EXPECT_NEAR(
      sample(flat(drawn(level, {.width = 8, .texture_mode = TextureMode::per_segment})), {65, 0}).uv.x, 1.5,
      0.005);
}

TEST(StrokeTexture, DoesNotWarpAcrossATaper) {
  const std::vector<StrokePoint> wedge = {{{0, 0}, 1}, {{100, 0}, 0.25F}};
  const io::FlatMesh mesh = flat(drawn(wedge, {.width = 40, .fringe = 0, .textured = true}));
  for (int x = 5; x < 100; x += 7) {
    const double width = 40 - 0.3 * x;
    EXPECT_NEAR(sample(mesh, {x + 0.0, width / 4}).uv.y * width, 0.75 * width, 0.3) << x;
  }
}

TEST(StrokeTexture, DoesNotShearBesideACorner) {
  const io::FlatMesh mesh =
      flat(drawn({{0, 0}, {100, 0}, {100, 100}}, {.width = 20, .textured = true, .texture_rate = 0.01F}));
  for (const double across : {-8.0, 0.0, 8.0}) {
    EXPECT_NEAR(sample(mesh, {85, across}).uv.x, 0.85, 0.002);
    EXPECT_NEAR(sample(mesh, {100 + across, 15}).uv.x, 1.15, 0.002);
  }
}

TEST(StrokeTexture, MeetsItselfRoundALoop) {
  std::vector<Vec2> ring(50);
  for (std::size_t i = 0; i < ring.size(); ++i) {
    ring[i] = narrowed(reproducible::direction(2 * pi * static_cast<double>(i) / 50) * 40);
  }
  const io::FlatMesh mesh = flat(drawn(ring, {.width = 7, .textured = true}, PathKind::closed));
  EXPECT_NEAR(sample(mesh, {40, 0.01}).uv.x, 0, 0.005);
  EXPECT_NEAR(sample(mesh, {40, -0.01}).uv.x, 36, 0.005) << "251 units hold about 36 tiles of 7";
}

TEST(StrokeCurves, SetWidthAndColourBetweenThePoints) {
  const std::array<WidthKey, 3> widths = {{{0, 0.5F}, {0.5F, 1}, {1, 0.5F}}};
  const std::array<ColorKey, 2> colors = {{{0, {200, 0, 0}}, {1, {0, 0, 100}}}};
  const io::FlatMesh mesh =
      flat(drawn({{0, 0}, {100, 0}}, {.width = 20, .width_curve = widths, .color_curve = colors}));
  EXPECT_NEAR(ink_of(mesh), 1500, 5);
  EXPECT_EQ(sample(mesh, {50, 9}).color, (Color{100, 0, 50}));
}

TEST(StrokeCurves, TaperToAPoint) {
  // Each taper is a parabola, which keeps two thirds of its area.
  EXPECT_NEAR(ink_of(flat(drawn(level, {.width = 12, .taper_start = 30, .taper_end = 60}))), 12 * (100 - 30),
              8);
}

TEST(StrokeCurves, KeepShortTapersShortOnALongSegment) {
  for (const float taper : {0.1F, 1.0F, 3.0F, 20.0F, 60.0F, 100.0F}) {
    const io::FlatMesh mesh =
        flat(drawn({{0, 0}, {1000, 0}}, {.width = 12, .taper_start = taper, .taper_end = taper}));
    EXPECT_NEAR(ink_of(mesh), 12 * (1000 - 2 * taper / 3), 12) << taper;
  }
}

TEST(StrokeCurves, StepWhereTwoKeysAreCloseOrTheSame) {
  constexpr Color red = {255, 0, 0};
  constexpr Color blue = {0, 0, 255};
  for (const float second : {0.5F, 0.5001F, 0.504F}) {
    const std::array<WidthKey, 2> widths = {{{0.5F, 1}, {second, 0.5F}}};
    const std::array<ColorKey, 2> colors = {{{0.5F, red}, {second, blue}}};
    for (const float middle : {100.0F, 499.9F, 500.0F, 500.1F, 510.0F}) {
      const std::vector<Vec2> line = {{0, 0}, {middle, 0}, {1000, 0}};
      const io::FlatMesh mesh = flat(drawn(line, {.width = 20, .color_curve = colors}));
      EXPECT_EQ(sample(mesh, {498, 0}).color, red) << second << ", " << middle;
      EXPECT_EQ(sample(mesh, {506, 0}).color, blue) << second << ", " << middle;
      EXPECT_NEAR(ink_of(flat(drawn(line, {.width = 20, .width_curve = widths}))), 15000, 40);
    }
  }
}

TEST(StrokeDashes, FollowThePatternAndItsOffset) {
  const std::array dashes = {10.0F, 6.0F, 4.0F};
  const io::FlatMesh mesh = flat(drawn(level, {.width = 4, .dashes = dashes, .dash_offset = 5}));
  for (int x = 0; x < 100; ++x) {
    const int at = (x + 5) % 40;
    const bool inked = at < 10 || (at >= 16 && at < 20) || (at >= 30 && at < 36);
    EXPECT_EQ(sample(mesh, {x + 0.5, 0}).color.a, inked ? 255 : 0) << x;
  }
}

TEST(StrokeDashes, HaveNoNotchOrSeamAtALoopsFirstPoint) {
  const std::array dashes = {24.0F, 8.0F};
  for (const float fringe : {0.0F, 1.0F}) {
    StrokeStyle style = {.width = 10, .fringe = fringe, .dashes = dashes, .dash_offset = 12};
    const std::vector<Vec2> from_corner = {{0, 0}, {0, 0}, {100, 0}, {100, 60}, {0, 60}};
    EXPECT_EQ(sample(flat(drawn(from_corner, style, PathKind::closed)), {-4, -3}).color.a, 255);
    style.color.a = 128;
    EXPECT_NEAR(ink_of(flat(drawn(from_corner, style, PathKind::closed))), 2400 * 128 / 255.0, 3);
    const std::vector<Vec2> from_side = {{0.5F, 0}, {50, 0}, {50, 60}, {-50, 60}, {-50, 0}};
    EXPECT_NEAR(sample(flat(drawn(from_side, style, PathKind::closed)), {0.5, 1}).color.a, 128, 1);
  }
}

TEST(StrokeDashes, OfNoLengthAreDotsAndFitALoop) {
  const std::array dots = {0.0F, 21.0F};
  const Mesh mesh =
      drawn({{0, 0}, {50, 0}, {50, 50}, {0, 50}}, {.width = 10, .dashes = dots}, PathKind::closed);
  EXPECT_NEAR(ink_of(flat(mesh)), 10 * pi * 25, 12);
}

TEST(Stroke, HasNoNanAndNoFlippedTriangleOnHostileInput) {
  Random random(1);
  const std::array dashes = {3.0F, 1.0F};
  for (int trial = 0; trial < 12000 && !HasFailure(); ++trial) {
    SCOPED_TRACE(trial);
    const double far = trial % 4 == 0 ? reproducible::exp(random.uniform(0, 20)) : 0;
    const std::vector<Vec2> points = hostile_walk(random, {far, -far / 3});
    const StrokeStyle style = {
        .width = random.below(20) == 0 ? 0 : static_cast<float>(reproducible::exp(random.uniform(-3, 6))),
        .fringe = std::array{1.0F, 1.0F, 0.0F, 0.01F}[random.below(4)],
        .join = static_cast<Join>(random.below(3)),
        .miter_limit = std::array{1.0F, 4.0F, 100.0F}[random.below(3)],
        .cap = static_cast<Cap>(random.below(3)),
        .textured = random.below(4) == 0,
        .dashes = std::span(dashes).first(random.below(16) == 0 ? 2 : 0)};
    const auto kind = static_cast<PathKind>(random.below(2));
    drawn(points, style, kind, {.clockwise = trial % 3 == 0});
    std::vector<StrokePoint> varied(points.size());
    std::ranges::transform(points, varied.begin(),
                           [&](Vec2 p) { return StrokePoint{p, static_cast<float>(random.below(5)) / 4}; });
    drawn(varied, style, kind);
  }
}

TEST(Stroke, HasNoNanInAKnotOfTheLargestSize) {
  Random random(2);
  for (int trial = 0; trial < 300; ++trial) {
    std::vector<Vec2> points = hostile_walk(random, {});
    std::ranges::transform(points, points.begin(), [](Vec2 point) { return point * 1e6F; });
    drawn(points, {.width = 3e7F, .fringe = 1e6F, .join = static_cast<Join>(trial % 3)});
  }
}

TEST(StrokePages, HoldTheSameTrianglesAsOnePageInEveryFormat) {
  const auto corners_of = [](const Mesh& mesh) {
    const io::FlatMesh whole = flat(mesh);
    std::vector<Vertex> corners;
    for (std::size_t i = 0; i < whole.indices.size(); ++i) {
      constexpr std::array<int, 3> swapped = {0, 1, -1};
      corners.push_back(whole.vertices[whole.indices[i + (mesh.format().clockwise ? swapped[i % 3] : 0)]]);
      corners.back().uv.y =
          std::round(1000 * (mesh.format().flip_v ? 1 - corners.back().uv.y : corners.back().uv.y));
    }
    return corners;
  };
  const std::vector<Vec2> walk = smooth_walk(2000, 2);
  const StrokeStyle style = {.width = 9, .join = Join::round, .cap = Cap::round};
  const Mesh paged =
      drawn(walk, style, PathKind::open, {.max_page_vertices = 512, .clockwise = true, .flip_v = true});
  EXPECT_GT(paged.page_count(), 15U);
  for (const MeshPage page : paged) {
    EXPECT_LE(page.vertices.size(), 512U);
  }
  EXPECT_TRUE(corners_of(paged) ==
              corners_of(drawn(walk, style, PathKind::open, {.index_width = IndexWidth::bits32})));
}

TEST(StrokePages, TakeAMillionPointsInProportionateMemory) {
  CountingAllocator memory;
  Mesh mesh({}, &memory);
  const std::vector<Vec2> walk = smooth_walk(1000000, 3);
  ASSERT_TRUE(Brush::create({.width = 4}, &memory).value().draw(walk, mesh));
  EXPECT_GT(mesh.page_count(), 60U);
  EXPECT_LT(length(mesh.page(mesh.page_count() - 1).vertices.back().position - walk.back()), 3);
  EXPECT_LT(memory.peak_bytes, 3 * 116 * walk.size());
}

TEST(StrokeBatch, EqualsItsStrokesDrawnOneByOne) {
  Random random(6);
  for (const Cap cap : {Cap::butt, Cap::square, Cap::round}) {
    std::vector<Vec2> points = smooth_walk(3000, 5);
    std::fill_n(&points[2200], 30, points[2199]);
    for (std::size_t i = 2; i < points.size(); i += 1 + random.below(40)) {
      points[i] = points[i - 1] + Vec2{0.3F, 0.2F};
    }
    Brush brush = Brush::create({.width = 14, .cap = cap, .textured = cap == Cap::square}).value();
    std::vector<std::uint32_t> counts;
    Mesh singly({.max_page_vertices = 1000});
    for (std::uint32_t first = 0; first < points.size(); first += counts.back()) {
      counts.push_back(std::min(random.below(20), 3000 - first));
      ASSERT_TRUE(brush.draw(std::span<const Vec2>(points).subspan(first, counts.back()), singly));
    }
    Mesh together({.max_page_vertices = 1000});
    ASSERT_TRUE(brush.draw_many(points, counts, together));
    ASSERT_EQ(together.page_count(), singly.page_count());
    const io::FlatMesh expected = flat(singly);
    io::FlatMesh batch = flat(together);
    ASSERT_EQ(batch.indices, expected.indices);
    for (std::size_t i = 0; i < expected.vertices.size(); ++i) {
      ASSERT_NEAR(batch.vertices[i].uv.x, expected.vertices[i].uv.x, 1e-4);
      batch.vertices[i].uv.x = expected.vertices[i].uv.x;
    }
    EXPECT_TRUE(batch.vertices == expected.vertices);
  }
}

TEST(StrokeInput, IsRefusedWithItsCauseAndLeavesTheMesh) {
  Brush brush = Brush::create({}).value();
  Mesh mesh = drawn(level, {});
  for (const float bad :
       {std::numeric_limits<float>::quiet_NaN(), std::numeric_limits<float>::infinity(), -2e9F}) {
    for (const std::uint32_t index : {0, 13, 39}) {
      std::vector<Vec2> points = smooth_walk(40, 1);
      points[index].y = bad;
      EXPECT_EQ(brush.draw(points, mesh).index, index);
      EXPECT_EQ(brush.draw_many(points, std::array<std::uint32_t, 2>{10, 30}, mesh).index, index);
    }
  }
  EXPECT_THAT(brush.draw(std::vector<StrokePoint>{{{0, 0}, -1}}, mesh).message, HasSubstr("negative"));
  EXPECT_THAT(brush.set_style({.width = -1}).message, HasSubstr("negative"));
  ASSERT_TRUE(brush.set_style({.dashes = std::array{1e-6F}}));
  EXPECT_EQ(brush.draw(level, mesh).error, Error::limit);
  EXPECT_FALSE(Brush().draw(level, mesh));
  EXPECT_TRUE(are_equal(mesh, drawn(level, {})));
}

TEST(StrokeMemory, CanBeRefusedAtAnyStepAndIsNotAskedForAgain) {
  const std::vector<Vec2> walk = smooth_walk(300, 7);
  const StrokeStyle style = {.width = 60, .color = {0, 0, 0, 99}, .taper_end = 40};
  for (std::size_t allowed = 0;; ++allowed) {
    CountingAllocator memory;
    Brush brush = Brush::create(style, &memory).value();
    Mesh mesh({}, &memory);
    memory.refuse_from = memory.allocations + allowed;
    const Status status = brush.draw(walk, mesh);
    if (status) {
      memory.refuse_from = SIZE_MAX;
      mesh.clear();
      ASSERT_TRUE(brush.draw(walk, mesh));
      memory.refuse_from = 0;
      mesh.clear();
      EXPECT_TRUE(brush.draw(walk, mesh) && are_equal(mesh, drawn(walk, style)));
      break;
    }
    ASSERT_EQ(status.error, Error::out_of_memory);
    ASSERT_EQ(mesh.vertex_count(), 0U);
  }
}

TEST(StrokeBytes, AreTheSameOnEveryProcessor) {
  Random random(9);
  Mesh mesh({.max_page_vertices = 2000});
  for (int trial = 0; trial < 240; ++trial) {
    const StrokeStyle style = {.width = static_cast<float>(random.uniform(0.2, 30)),
                               .color = {9, 9, 9, static_cast<std::uint8_t>(trial % 7 == 0 ? 99 : 255)},
                               .fringe = trial % 11 == 0 ? 0.0F : 1.0F,
                               .join = static_cast<Join>(trial % 3),
                               .cap = static_cast<Cap>(trial / 3 % 3),
                               .textured = trial % 5 == 0,
                               .taper_end = trial % 4 == 0 ? 20.0F : 0.0F};
    const std::vector<Vec2> points = trial % 2 == 0 ? hostile_walk(random, {}) : smooth_walk(300, trial);
    ASSERT_TRUE(Brush::create(style).value().draw(points, mesh, static_cast<PathKind>(trial / 9 % 2)));
  }
  EXPECT_EQ(hash_of(mesh), 8260717369092149697U);
}

}  // namespace
}  // namespace hariko::testing
