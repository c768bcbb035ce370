// Strokes against the area that their true shape covers in each pixel.
#include <algorithm>

#include "stroke/drawing.h"
#include "support/stroke_inputs.h"

namespace hariko::testing {
namespace {

struct Judged {
  EdgeError drawn;
  EdgeError ideal;

  double ratio() const { return drawn.mean() / ideal.mean(); }
};

Judged judge(const std::vector<Vec2>& points, const StrokeStyle& style, PathKind kind = PathKind::open) {
  const TrueShape shape = true_stroke(points, style, kind);
  const Reference reference = reference_of(shape);
  const Raster raster = rasterise(flat(drawn(points, style, kind)), bounds_of(shape));
  return {edge_error(raster.alpha, reference.coverage), edge_error(reference.ramp, reference.coverage)};
}

StrokeStyle style_of(Join join, float width, Overlap overlap = Overlap::automatic) {
  return {.width = width, .join = join, .cap = static_cast<Cap>(join), .overlap = overlap};
}

/// Off the pixel grid, where even an ideal ramp has an error to compare with.
std::vector<Vec2> tilted(std::vector<Vec2> points) {
  for (Vec2& point : points) {
    point = point * 0.96F + perpendicular(point) * 0.28F + Vec2{0.37F, 0.21F};
  }
  return points;
}

const std::map<std::string, std::pair<std::vector<Vec2>, float>> hard_cases = {
    {"right angle", {tilted({{0, 0}, {60, 0}, {60, 60}}), 12}},
    {"5 degree corner", {tilted({{0, 0}, {200, 0}, {0, 17.5F}}), 8}},
    {"repeated point", {tilted({{0, 0}, {40, 0}, {40, 0}, {40, 0}, {80, 20}}), 6}},
    {"reversal", {tilted({{0, 0}, {80, 0}, {30, 0}}), 10}},
    {"thin reversal", {tilted({{0, 0}, {80, 0}, {30, 0}}), 1}},
    {"zigzag", {tilted({{0, 0}, {10, 30}, {20, 0}, {30, 30}, {40, 0}, {50, 30}}), 7}},
    {"crossing", {tilted({{0, 0}, {60, 60}, {60, 0}, {0, 60}}), 9}},
    {"5x3 at width 100", {tilted({{0, 0}, {5, 0}, {5, 3}}), 100}},
};

class EachJoin : public ::testing::TestWithParam<Join> {};
INSTANTIATE_TEST_SUITE_P(Stroke, EachJoin, ::testing::Values(Join::miter, Join::bevel, Join::round));

TEST_P(EachJoin, CoversPenStrokesLikeTheirTrueShape) {
  HARIKO_SKIP_WITHOUT_DATA();
  EdgeError total;
  for (const auto& [name, points] : recorded_strokes()) {
    for (const float width : {1.0F, 4.0F, 16.0F, 32.0F}) {
      const Judged judged = judge(points, style_of(GetParam(), width));
      total += judged.drawn;
      EXPECT_LT(judged.ratio(), 1.2) << name << " at " << width;
    }
  }
  EXPECT_LT(total.mean(), 0.025);
  EXPECT_LT(total.over_a_quarter, total.pixels / 200);
}

TEST_P(EachJoin, CoversTheHardCasesLikeAnIdealRamp) {
  for (const auto& [name, hard] : hard_cases) {
    for (const Overlap overlap : {Overlap::automatic, Overlap::allow, Overlap::blend_once}) {
      if (overlap != Overlap::automatic && name == "thin reversal") {
        continue;
      }
      const Judged judged = judge(hard.first, style_of(GetParam(), hard.second, overlap));
      // With ribs alone, two fringes along one edge thicken it.
      const bool retraced = name == "reversal" || name == "5x3 at width 100";
      EXPECT_LT(judged.ratio(), retraced && overlap == Overlap::allow ? 2 : 1.2)
          << name << ", overlap " << static_cast<int>(overlap);
    }
  }
}

/// A mouse's path: short steps on a grid, which now and then turn back.
std::vector<Vec2> jittery_walk(Random& random) {
  const double grid = random.below(2) == 0 ? 1 : 0.27;
  std::vector<Vec2> points;
  Point position;
  double heading = 0;
  double step = 1;
  for (std::uint32_t count = 10 + random.below(90); points.size() < count;) {
    heading += random.uniform(-0.4, 0.4) + (random.below(15) == 0 ? random.uniform(2, 4.2) : 0);
    step = std::clamp(step * random.uniform(0.7, 1.4), 0.2, 8.0);
    position = position + reproducible::direction(heading) * step;
    points.push_back(narrowed(Point{std::round(position.x / grid), std::round(position.y / grid)} * grid));
  }
  return tilted(points);
}

TEST_P(EachJoin, DrawsJitterCloserToItsTrueShapeThanRibsDoAndLeavesNoGap) {
  Random random(12);
  std::array<EdgeError, 3> errors;
  for (int trial = 0; trial < 100; ++trial) {
    const std::vector<Vec2> points = jittery_walk(random);
    std::vector<StrokePoint> varied(points.size());
    std::ranges::transform(points, varied.begin(), [](Vec2 point) { return StrokePoint{point}; });
    StrokeStyle style = style_of(GetParam(), static_cast<float>(random.uniform(6, 40)));
    style.cap = Cap::round;
    const TrueShape shape = true_stroke(points, style);
    const Reference reference = reference_of(shape);
    const Plane alpha =
        rasterise(flat(trial % 2 == 0 ? drawn(points, style) : drawn(varied, style)), bounds_of(shape)).alpha;
    for (std::size_t i = 0; i < alpha.values.size(); ++i) {
      ASSERT_LT(reference.ramp.values[i] - alpha.values[i], 0.5) << trial;
    }
    style.overlap = Overlap::allow;
    errors[0] += edge_error(alpha, reference.coverage);
    errors[1] += judge(points, style).drawn;
    errors[2] += edge_error(reference.ramp, reference.coverage);
  }
  EXPECT_LT(errors[0].mean(), 1.2 * errors[2].mean());
  EXPECT_LT(errors[0].mean(), 0.9 * errors[1].mean());
}

TEST(StrokeKnots, AreOutlinedHoweverLongTheyAre) {
  Random random(1);
  std::vector<Vec2> points;
  points.reserve(30000);
  for (int i = 0; i < 30000; ++i) {
    points.push_back(
        narrowed(Point{std::round(0.7 * i + random.uniform(-1, 1)), std::round(random.uniform(-1, 1))}));
  }
  const auto triangles = [&](Overlap overlap) {
    return drawn(points, style_of(Join::round, 16, overlap)).triangle_count();
  };
  EXPECT_LT(triangles(Overlap::automatic), triangles(Overlap::allow) / 2);
}

TEST(StrokeKnots, KeepULevelWithTheDistanceAndLeaveSeveralColoursToRibs) {
  const std::vector<Vec2> hook = {{0, 0},     {40, 0},  {60, 0},  {80, 0}, {80.3F, 0.2F},
                                  {80, 0.5F}, {80, 30}, {80, 60}, {80, 90}};
  const io::FlatMesh mesh = flat(drawn(hook, {.width = 16, .texture_rate = 1, .texture_offset = 5}));
  EXPECT_NEAR(sample(mesh, {80, 45}).uv.x, 5 + 80 + 0.36 + 0.42 + 44.5, 0.02);
  EXPECT_NEAR(sample(mesh, {80, 25}).uv.x, 110, 8);
  constexpr Color red = {255, 0, 0};
  const std::vector<StrokePoint> back = {{{0, 0}}, {{80, 0}, 1, red}, {{30, 0}, 1, red}};
  EXPECT_TRUE(are_equal(drawn(back, {.width = 10}), drawn(back, {.width = 10, .overlap = Overlap::allow})));
}

TEST_P(EachJoin, ClosesALoopWithoutAGapOrAnOverlap) {
  const std::vector<Vec2> loop = tilted({{0, 0}, {90, 10}, {70, 80}, {40, 35}, {0, 70}});
  const StrokeStyle style = style_of(GetParam(), 8);
  EXPECT_LT(judge(loop, style, PathKind::closed).ratio(), 1.2);
  const Raster raster = rasterise(flat(drawn(loop, style, PathKind::closed)), {{-40, -20}, {110, 120}});
  EXPECT_EQ(std::ranges::max(raster.hits.values), 1);
}

TEST_P(EachJoin, BlendsNoPixelOfATranslucentPenStrokeTwiceAndLeavesNoCrack) {
  HARIKO_SKIP_WITHOUT_DATA();
  for (const auto& [name, points] : recorded_strokes()) {
    StrokeStyle style = style_of(GetParam(), 16, Overlap::automatic);
    const io::FlatMesh opaque = flat(drawn(points, style));
    style.color.a = 128;
    const Box area = {widened(opaque.bounds().min), widened(opaque.bounds().max)};
    const Raster solid = rasterise(opaque, area, 256);
    const Raster once = rasterise(flat(drawn(points, style)), area, 256);
    std::size_t wrong = 0;
    for (std::size_t i = 0; i < once.hits.values.size(); ++i) {
      wrong += once.hits.values[i] > 1 ||
                       (solid.alpha.values[i] == 1 && std::abs(once.alpha.values[i] - 0.5) > 0.01)
                   ? 1
                   : 0;
    }
    EXPECT_EQ(wrong, 0U) << name;
  }
}

TEST(BlendOnce, NeverOverlapsOnHostileInput) {
  Random random(4);
  for (int trial = 0; trial < 300; ++trial) {
    std::vector<StrokePoint> points;
    for (const Vec2 point : hostile_walk(random, {})) {
      points.push_back({point, trial % 2 == 0 ? 1 : static_cast<float>(random.uniform(0, 1))});
    }
    StrokeStyle style = style_of(static_cast<Join>(trial % 3), static_cast<float>(random.uniform(0.3, 40)),
                                 Overlap::blend_once);
    style.textured = trial % 5 == 0;
    const io::FlatMesh mesh = flat(drawn(points, style));
    const Raster raster = rasterise(mesh, {widened(mesh.bounds().min), widened(mesh.bounds().max)}, 1 << 20);
    ASSERT_LE(std::ranges::max(raster.hits.values), 1) << trial;
  }
}

TEST(BlendOnce, KeepsTheEarlierUvsAtACrossingAndTheLaterOnesPastIt) {
  const StrokeStyle style = {
      .width = 10, .overlap = Overlap::blend_once, .textured = true, .texture_rate = 0.01F};
  const io::FlatMesh mesh = flat(drawn({{0, 0}, {100, 0}, {100, 50}, {50, 50}, {50, -50}}, style));
  EXPECT_NEAR(sample(mesh, {51, 1}).uv.x, 0.51, 1e-4);
  EXPECT_NEAR(sample(mesh, {50, -20}).uv.x, 2.7, 1e-4);
  EXPECT_EQ(sample(mesh, {50, 5}).color.a, 255) << "the later core replaces the earlier fringe";
  EXPECT_NEAR(sample(mesh, {20, 5}).color.a, 128, 1);
}

TEST(BlendOnce, IsTheDefaultOnlyForOneTranslucentAlphaAndNoTexture) {
  const auto most_hits = [](const StrokeStyle& style, std::uint8_t last_alpha = 255) {
    const std::vector<StrokePoint> cross = {
        {{0, 0}}, {{40, 40}}, {{40, 0}}, {{0, 40}, 1, {255, 255, 255, last_alpha}}};
    return std::ranges::max(rasterise(flat(drawn(cross, style)), {{0, 0}, {40, 40}}).hits.values);
  };
  constexpr Color half = {255, 255, 255, 128};
  EXPECT_EQ(most_hits({.width = 6, .color = half}), 1);
  EXPECT_EQ(most_hits({.width = 6}), 2);
  EXPECT_EQ(most_hits({.width = 6, .color = half, .textured = true}), 2);
  EXPECT_EQ(most_hits({.width = 6, .color = half}, 40), 2);
}

TEST(StrokeInk, IsWithinTwoPercentOfTheAreaAtEveryWidth) {
  for (const float width : {0.25F, 0.5F, 0.75F, 1.0F, 1.5F, 2.0F, 4.0F, 16.0F, 64.0F}) {
    const io::FlatMesh line = flat(drawn({{3.3F, 4.1F}, {63.3F, 84.1F}}, {.width = width}));
    EXPECT_NEAR(ink_of(line), 100 * width, 2 * width) << width;
  }
}

TEST(StrokeInk, FollowsAWidthThatGrowsFromNothing) {
  const std::vector<StrokePoint> wedge = {{{0, 0}, 0}, {{200, 0}, 1}};
  EXPECT_NEAR(ink_of(flat(drawn(wedge, {.width = 10}))), 1000, 10);
}

TEST(StrokeInk, OfATapIsADot) {
  EXPECT_NEAR(ink_of(flat(drawn({{5, 5}}, {.width = 20}))), pi * 100, 2);
  EXPECT_NEAR(ink_of(flat(drawn({{5, 5}, {5, 5}}, {.width = 20, .cap = Cap::round, .taper_end = 9}))),
              pi * 100, 2);
  EXPECT_NEAR(ink_of(flat(drawn({{5, 5}}, {.width = 20, .cap = Cap::square}))), 400, 1);
}

}  // namespace
}  // namespace hariko::testing
