#include "hariko/frame.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "core/trigonometry.h"
#include "support/counting_allocator.h"
#include "support/coverage.h"
#include "support/stroke_inputs.h"

namespace hariko::testing {
namespace {

using Pairs = std::vector<FramePair>;

const Pairs skewed = {{{0.03F, 0.05F}, {0.08F, 0.12F}},
                      {{0.85F, 0}, {0.8F, 0.1F}},
                      {{1, 1}, {0.93F, 0.9F}},
                      {{0.1F, 0.9F}, {0.14F, 0.83F}}};
/// Its first three points turn the opposite way to the whole.
const Pairs concave = {{{1, 1}, {0.88F, 0.8F}},
                       {{0.5F, 0.55F}, {0.5F, 0.42F}},
                       {{0, 0.95F}, {0.12F, 0.75F}},
                       {{0.05F, 0}, {0.13F, 0.1F}},
                       {{0.9F, 0.04F}, {0.82F, 0.13F}}};

Frame made(const Pairs& pairs, bool closed = true) {
  return Frame::create({pairs, closed}).value();
}

Mesh meshed(Frame frame, const FrameOptions& options, const MeshFormat& format = {}) {
  Mesh mesh(format);
  const Status status = frame.draw(options, mesh);
  EXPECT_TRUE(status) << status.message;
  EXPECT_EQ(count_faults(mesh), 0U);
  return mesh;
}

io::FlatMesh drawn(Frame frame, const FrameOptions& options) {
  return flat(meshed(std::move(frame), options));
}

/// The error against the true band, as a multiple of an ideal ramp's. No pixel may be drawn twice.
double error_ratio(const Pairs& pairs, bool closed, Vec2 size) {
  Outline band(2);
  for (const FramePair& pair : pairs) {
    band[0].push_back({pair.outer.x * size.x, pair.outer.y * size.y});
    band[1].push_back({pair.inner.x * size.x, pair.inner.y * size.y});
  }
  if (!closed) {
    band[0].insert(band[0].end(), band[1].rbegin(), band[1].rend());
    band.pop_back();
  }
  const Reference reference = reference_of({band});
  const Raster raster = rasterise(drawn(made(pairs, closed), {.size = size}), bounds_of({band}));
  EXPECT_EQ(std::ranges::max(raster.hits.values), 1);
  return edge_error(raster.alpha, reference.coverage).mean() /
         edge_error(reference.ramp, reference.coverage).mean();
}

/// The area that a filled frame covers. No pixel may be drawn twice.
double filled_area(Frame frame, Vec2 size) {
  const io::FlatMesh mesh = drawn(std::move(frame), {.size = size, .fill = {}});
  const Raster raster = rasterise(mesh, Box{{-60, -40}, {210, 120}});
  EXPECT_EQ(std::ranges::max(raster.hits.values), 1)
      << size.x << "x" << size.y << ", " << mesh.indices.size();
  return raster.alpha.sum();
}

TEST(FrameMakers, ShrinkTheirCornersAndBordersWhereThereIsNoRoom) {
  for (const Vec2 size : {Vec2{200, 60}, {37, 111}, {-45, 45}, {200, 13.3F}}) {
    const double box = std::abs(size.x * size.y);
    const double radius = std::min(std::abs(size.x), size.y) / 2;
    EXPECT_NEAR(filled_area(box_frame({12, 60}).value(), size), box - (4 - pi) * radius * radius, box / 100);
    // The inner edge's chamfers meet first.
    const double chamfer = radius * 60 / (60 + 12 * std::tan(pi / 8));
    EXPECT_NEAR(filled_area(box_frame({12, 60, CornerStyle::chamfer}).value(), size),
                box - 2 * chamfer * chamfer, box / 100);
    EXPECT_GT(filled_area(balloon_frame({}).value(), size), box * 0.9);
  }
  const Frame pill = box_frame({6, 60}).value();
  EXPECT_EQ(pill.handle_position({0}, {200, 60}, {}), (Point{170, 0}));
  meshed(box_frame({6, 60}).value(), {.size = {0, 60}, .wobble = {.amplitude = 3}});
}

/// The area within a polygon's edges, moved inwards by `depth`, by counting sample points. It must be convex.
double area_inside(const std::vector<Vec2>& corners, double depth) {
  int samples = 0;
  for (int i = 0; i < 800 * 480; ++i) {
    const Point point = Point{i % 800 + 0.5, std::floor(i / 800.0) + 0.5} / 4;
    bool inside = true;
    for (std::size_t k = 0; k < corners.size(); ++k) {
      const Point along = widened(corners[(k + 1) % corners.size()] - corners[k]);
      inside = inside && cross(along, point - widened(corners[k])) >= depth * length(along);
    }
    samples += inside ? 1 : 0;
  }
  return samples / 16.0;
}

TEST(FrameThickness, LosesShortEdgesAndThenTheHoleAsItGrows) {
  const std::vector<std::vector<Vec2>> polygons = {
      {{0, 0}, {150, 0}, {190, 61}, {40, 61}},
      {{0, 0}, {180, 11}, {50, 101}},
      {{0, 0}, {170, 0}, {176, 5}, {180, 90}, {175, 97}, {20, 80}}};
  for (const std::vector<Vec2>& corners : polygons) {
    const double whole = area_inside(corners, 0);
    for (const float thickness : {5.0F, 25.0F, 45.0F, 70.0F, 5000.0F}) {
      for (const float mirror : {1.0F, -1.0F}) {
        const auto ink = [&](Color fill) {
          return ink_of(
              drawn(polygon_frame(corners, thickness).value(), {.size = {mirror, 1}, .fill = fill}));
        };
        EXPECT_NEAR(ink({0, 0, 0, 0}), whole - area_inside(corners, thickness), 12) << thickness;
        EXPECT_NEAR(ink({}), whole, 12) << thickness;
      }
    }
  }
  const io::FlatMesh solid = drawn(skewed_frame(0.1F, 80).value(), {.size = {100, 60}, .fill = {9, 9, 9}});
  EXPECT_EQ(sample(solid, {50, 30}).color, Color{});
}

TEST(FrameThickness, ClosesANarrowTabAndKeepsTheRestOfTheBorder) {
  const std::vector<Vec2> tabbed = {{0, 0},    {100, 0},  {100, 70}, {53, 70},
                                    {53, 100}, {47, 100}, {47, 70},  {0, 70}};
  EXPECT_NEAR(filled_area(polygon_frame(tabbed, 10).value(), {1, 1}), 7000 + 180, 5);
  const io::FlatMesh mesh = drawn(polygon_frame(tabbed, 10).value(), {.fill = {9, 9, 9}});
  for (const Point on_band : {Point{51, 90}, {20, 62}, {91, 30}}) {
    EXPECT_EQ(sample(mesh, on_band).color, Color{}) << on_band.x;
  }
  EXPECT_EQ(sample(mesh, {50, 58}).color, (Color{9, 9, 9}));
  std::vector<Vec2> lopsided = tabbed;
  lopsided[6].y = lopsided[7].y = 60;
  EXPECT_NEAR(filled_area(polygon_frame(lopsided, 10).value(), {1, 1}), 7000 + 180 - 470, 5);
}

TEST(FrameFringe, IsAnIdealRampRoundSharpCornersWhereverTheyFall) {
  for (const int count : {3, 4, 5, 6, 7, 8, 9}) {
    Pairs pairs = {{{3, 0}, {2.2F, 0}}};
    for (int i = 1; i < count; ++i) {
      const double angle = pi / 2 + pi * (i - 1) / (count - 2);
      const Vec2 ray = narrowed(Point{std::cos(angle), std::sin(angle)});
      pairs.push_back({ray * 0.6F, ray * 0.45F + Vec2{0.1F, 0}});
    }
    for (int turn = 0; turn < count; ++turn) {
      std::ranges::rotate(pairs, pairs.begin() + 1);
      EXPECT_LT(error_ratio(pairs, true, {60, turn % 2 == 0 ? 60.0F : -60.0F}), 1.15) << count << " " << turn;
    }
  }
}

/// A star of any number of corners, some of them sharp, with a colour for each.
Frame random_star(Random& random) {
  Pairs pairs(3 + random.below(14));
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const Point ray =
        reproducible::direction(2 * pi * static_cast<double>(i) / static_cast<double>(pairs.size()));
    const Vec2 outer = narrowed(ray * random.uniform(0.3, 1));
    const Color color = {static_cast<std::uint8_t>(random.below(256)), 9, 9, 200};
    pairs[i] = {.outer = outer, .inner = outer * 0.7F, .outer_color = color, .inner_color = color};
  }
  return Frame::create({pairs, true, random.below(2) == 0 ? 0 : static_cast<float>(random.uniform(2, 30))})
      .value();
}

TEST(Frame, HasTheSameInkOnTheGeneralPath) {
  Random random(7);
  for (int trial = 0; trial < 3000 && !HasFailure(); ++trial) {
    const Frame star = random_star(random);
    FrameShape shape = star.shape();
    shape.closed = random.below(3) > 0;
    shape.thickness = trial % 4 == 1 ? static_cast<float>(random.uniform(0.2, 1.4)) : shape.thickness;
    const float from = trial % 6 == 1 ? static_cast<float>(random.uniform(0, 0.6)) : 0;
    const FrameOptions options = {.size = {trial % 3 == 0 ? -200.0F : 200.0F, 150},
                                  .transform = {.y_axis = {0.2, trial % 5 == 0 ? -1.0 : 1.0}},
                                  .fill = {9, 9, 9, static_cast<std::uint8_t>(random.below(2) * 255)},
                                  .textured = random.below(3) == 0,
                                  .wobble = {2, 200, 0.3, random.below(99)},
                                  .reveal_from = from,
                                  .reveal_to = from > 0 ? from + 0.7F : 1};
    const MeshFormat format = {.index_width = trial % 7 == 0 ? IndexWidth::bits32 : IndexWidth::bits16,
                               .clockwise = random.below(2) == 0};
    const io::FlatMesh fast = flat(meshed(Frame::create(shape).value(), options, format));
    // Pages this small hold one link, which only the general path can do.
    const io::FlatMesh general = flat(meshed(Frame::create(shape).value(), options,
                                             {.max_page_vertices = 8, .clockwise = format.clockwise}));
    EXPECT_NEAR(ink_of(fast), ink_of(general), shape.thickness > 0 && shape.thickness < 2 ? 12 : 2) << trial;
  }
}

TEST(Frame, ThatDrawsNothingBeginsNoPage) {
  Mesh mesh({.max_page_vertices = 16});
  ASSERT_TRUE(made(skewed).draw({.size = {200, 200}}, mesh));
  ASSERT_TRUE(made(skewed).draw({.size = {0, 0}}, mesh));
  EXPECT_EQ(mesh.page_count(), 1U);
}

TEST(Frame, DrawsTheSameWhateverItDrewBefore) {
  const Frame target = skewed_frame(-0.3F, 20).value();
  Frame used = skewed_frame(0.2F, 6).value();
  Random random(5);
  for (int i = 0; i < 300; ++i) {
    if (random.below(8) == 0) {
      ASSERT_TRUE(used.drag({random.below(4)}, {random.uniform(), random.uniform()}, {1, 1}, {}));
    }
    const FrameOptions options = {.size = {200, random.below(3) == 0 ? 9.0F : 90.0F},
                                  .fill = {1, 1, 1, static_cast<std::uint8_t>(random.below(2))},
                                  .wobble = {3, random.below(2) == 0 ? 80.0F : 160.0F, 0.4, random.below(2)},
                                  .morph_target = random.below(4) == 0 ? &target : nullptr,
                                  .morph = 0.5F};
    Mesh mesh;
    ASSERT_TRUE(used.draw(options, mesh));
    ASSERT_TRUE(are_equal(mesh, meshed(Frame::create(used.shape()).value(), options))) << i;
  }
}

TEST(FrameFringe, KeepsAFillItsFullSizeInsideAHairlineOrNoBorder) {
  for (const float thickness : {0.0F, 0.3F, 0.8F}) {
    EXPECT_NEAR(filled_area(box_frame({thickness, 10}).value(), {100, 50}), 5000 - (4 - pi) * 100, 10)
        << thickness;
  }
}

double alpha_at(const io::FlatMesh& mesh, Point point) {
  return sample(mesh, point).color.a / 255.0;
}

/// The most that a pixel differs from its share of an upright box, less a hole `thickness` inside it. The
/// pixels round the corners are left out, where no ramp is exact.
double worst_on_sides(Frame frame, Vec2 size, float thickness, Point at, Color fill) {
  const io::FlatMesh mesh =
      drawn(std::move(frame), {.size = size, .transform = {.offset = at}, .fill = fill});
  double worst = 0;
  for (int row = -3; row < static_cast<int>(size.y) + 4; ++row) {
    const auto share = [&](double inset) {
      return std::max(std::min(row + 1.0, at.y + size.y - inset) - std::max<double>(row, at.y + inset), 0.0);
    };
    const double expected = share(0) - (fill.a > 0 ? 0 : share(thickness));
    for (const double x : {15.5, 40.5, 65.5}) {
      worst = std::max(worst, std::abs(alpha_at(mesh, {x, row + 0.5}) - expected));
    }
  }
  return worst;
}

TEST(FrameFringe, GivesEachPixelItsShareOfAHairlineFilledOrNot) {
  for (const float thickness : {0.0F, 0.1F, 0.5F, 0.8F, 1.0F, 1.3F}) {
    for (const double shift : {0.0, 0.2, 0.5, 0.85}) {
      for (const Color fill : {Color{0, 0, 0, 0}, Color{}}) {
        for (const float corner : {0.0F, 1.0F, 1.4F, 8.0F}) {
          EXPECT_LT(
              worst_on_sides(box_frame({thickness, corner}).value(), {80, 30}, thickness, {0.3, shift}, fill),
              0.02)
              << thickness << " " << shift << " " << corner;
        }
      }
    }
  }
}

TEST(FrameFringe, LeavesNoSeamWhereAHoleHasClosed) {
  for (const float height : {1.3F, 3.0F, 8.0F, 12.0F}) {
    for (const double shift : {0.01, 0.2, 0.49, 0.85}) {
      EXPECT_LT(worst_on_sides(box_frame({6}).value(), {80, height}, 6, {0.3, shift}, {0, 0, 0, 0}), 0.15)
          << height << " " << shift;
    }
  }
}

TEST(FrameFringe, KeepsAHairlineFaintAtARepeatedPair) {
  const Pairs pairs = {
      {{0, 0}, {0, 0.2F}}, {{50, 0}, {45, 0.2F}}, {{50, 0}, {45, 0.2F}}, {{0, 4}, {0, 3.8F}}};
  for (const Vertex& vertex : drawn(made(pairs, false), {}).vertices) {
    EXPECT_LT(vertex.color.a, 64);
  }
}

TEST(FrameFringe, GivesABorderlessFillNoHalo) {
  const io::FlatMesh mesh = drawn(box_frame({0, 8}).value(), {.size = {80, 30}, .fill = {9, 9, 9}});
  EXPECT_EQ(sample(mesh, {40, 0.25}).color, (Color{9, 9, 9, 191}));
}

TEST(FrameFringe, IsAnIdealRampInAnyOrientationAtAnySizeOpenOrClosed) {
  for (Pairs pairs : {skewed, concave}) {
    for (int variant = 0; variant < 4; ++variant) {
      std::ranges::reverse(pairs);
      for (FramePair& pair : pairs) {
        pair = variant == 2 ? FramePair{pair.inner, pair.outer} : pair;
      }
      for (const Vec2 size : {Vec2{200, 230}, {800, 100}, {-200, 150}, {-120, -150}}) {
        EXPECT_LT(error_ratio(pairs, true, size), 1.15) << variant << " closed " << size.x;
        EXPECT_LT(error_ratio(pairs, false, size), 1.15) << variant << " open " << size.x;
      }
    }
  }
}

TEST(FrameFringe, SurvivesTwoPairsRepeatedPointsAndATip) {
  EXPECT_LT(error_ratio({skewed[0], skewed[1]}, false, {200, 200}), 1.15);
  EXPECT_LT(error_ratio({skewed[0], skewed[1], skewed[1], skewed[2], skewed[3], skewed[0]}, true, {200, 200}),
            1.15);
  EXPECT_LT(error_ratio({{{0, 0.1F}, {0, 0.1F}}, {{1, 0.3F}, {0.98F, 0.4F}}}, false, {200, 200}), 1.3);
  EXPECT_GT(ink_of(drawn(made({skewed[0], skewed[1]}), {.size = {100, 100}})), 500) << "two pairs, closed";
}

TEST(FrameFringe, DoesNotSpikeAtAOneDegreeTip) {
  const Pairs needle = {{{0, 0}, {400, 0}}, {{1000, -8.7F}, {990, -3}}, {{1000, 8.7F}, {990, 3}}};
  EXPECT_GT(drawn(made(needle), {}).bounds().min.x, -1.5);
}

TEST(FrameFringe, GivesAThinBandItsOwnInk) {
  for (const float thickness : {0.25F, 0.5F, 1.0F, 1.5F, 6.0F}) {
    const double area = 200 * 100 - (200 - 2 * thickness) * (100 - 2 * thickness);
    EXPECT_NEAR(ink_of(drawn(box_frame({thickness}).value(), {.size = {200, 100}})), area, area * 0.01)
        << thickness;
  }
  const Pairs uneven = {{{0, 0}, {0.05F, 0.004F}},
                        {{1, 0}, {0.95F, 0.004F}},
                        {{1, 1}, {0.95F, 0.996F}},
                        {{0, 1}, {0.05F, 0.996F}}};
  EXPECT_NEAR(ink_of(drawn(made(uneven), {.size = {200, 100}})), 20000 - 180 * 99.2, 10);
}

TEST(FrameFringe, StaysOneScreenPixelUnderCanvasScaleAndTransform) {
  const FrameOptions options = {.size = {50, 20}, .transform = {{3, 0}, {0, 0.5}, {7, 7}}, .canvas_scale = 4};
  const Box2<float> bounds = drawn(box_frame({}).value(), options).bounds();
  EXPECT_EQ(bounds, (Box2<float>{{6.875F, 6.875F}, {157.125F, 17.125F}}));
}

TEST(Frame, OfFourCornersTakesHalfAKilobyte) {
  EXPECT_LE(meshed(made(skewed), {.size = {597, 676}}).size_bytes(), 512U);
}

TEST(Frame, HasNoNanAndNoFlippedTriangleOnHostileInput) {
  Random random(2);
  for (int trial = 0; trial < 6000 && !HasFailure(); ++trial) {
    SCOPED_TRACE(trial);
    Pairs pairs = {{}};
    const std::vector<Vec2> inner = hostile_walk(random, {});
    for (const Vec2 outer : hostile_walk(random, {})) {
      pairs.push_back({outer, trial % 2 == 0 ? outer * 0.8F : inner[pairs.size() % inner.size()]});
    }
    const FrameOptions options = {
        .transform = {.offset = {trial % 7 == 0 ? 3e6 : 0, 0}},
        .fill = {0, 0, 0, static_cast<std::uint8_t>(trial % 3 * 100)},
        .fringe = static_cast<float>(random.below(3)),
        .textured = trial % 5 == 0,
        .reveal_from = trial % 4 == 0 ? static_cast<float>(random.uniform(-1, 1)) : 0};
    meshed(Frame::create({pairs, random.below(3) > 0, random.below(3) == 2 ? 3.0F : 0.0F}).value(), options,
           {.clockwise = trial % 2 == 0});
  }
}

TEST(FramePaint, TakesColoursFromPairsAndEdgesAndOneTexel) {
  Pairs pairs = {
      {{0, 0}, {0.2F, 0.2F}}, {{1, 0}, {0.8F, 0.2F}}, {{1, 1}, {0.8F, 0.8F}}, {{0, 1}, {0.2F, 0.8F}}};
  pairs[0].outer_color = pairs[1].outer_color = {0, 255, 255};
  for (const bool closed : {true, false}) {
    const io::FlatMesh mesh =
        drawn(made(pairs, closed), {.size = {100, 100}, .color = {200, 100, 255}, .texel = {0.25F, 0.75F}});
    EXPECT_EQ(sample(mesh, {50, 10}), (Vertex{{50, 10}, {100, 100, 255}, {0.25F, 0.75F}}));
    EXPECT_EQ(sample(mesh, {50, 90}).color, (Color{200, 100, 255}));
  }
}

TEST(FramePaint, RunsATextureAlongTheBandAWholeNumberOfTimes) {
  const io::FlatMesh mesh = drawn(
      box_frame({10}).value(), {.size = {110, 110}, .fringe = 0, .textured = true, .texture_rate = 0.021F});
  EXPECT_EQ(sample(mesh, {107.5, 55}).uv, (Vec2{1, 0.75F}));
  EXPECT_NEAR(sample(mesh, {55, 7.5}).uv.x, 7, 1e-5);
}

TEST(FramePaint, KeepsItsTextureAndColoursInPlaceWhileItIsRevealed) {
  Pairs pairs = {
      {{1, 0}, {0.9F, 0.1F}}, {{1, 1}, {0.9F, 0.9F}}, {{0, 1}, {0.1F, 0.9F}}, {{0, 0}, {0.1F, 0.1F}}};
  pairs[0].outer_color = pairs[0].inner_color = {75, 255, 255};
  for (const float from : {0.0F, 0.8F, -0.2F, 0.875F}) {
    for (const std::uint32_t page : {8U, 999U}) {
      const FrameOptions options = {.size = {100, 100},
                                    .textured = true,
                                    .texture_rate = 0.0111F,
                                    .reveal_from = from,
                                    .reveal_to = from == 0 ? 1 : from + 0.3F};
      const io::FlatMesh mesh = flat(meshed(made(pairs), options, {.max_page_vertices = page}));
      // The band is 360 long, so the texture repeats once a side.
      for (const auto& [point, u, red] : {std::tuple{Point{65, 5}, 2.0 / 3, 135}, {{95, 35}, 1.0 / 3, 135}}) {
        const Vertex found = sample(mesh, point);
        EXPECT_NEAR(found.uv.x - std::floor(found.uv.x), u, 1e-4) << from << " " << page;
        EXPECT_NEAR(found.uv.y, 0.5, 1e-4);
        EXPECT_NEAR(found.color.r, red, 10) << "a side's two triangles shear it by up to half a mitre";
      }
    }
  }
}

TEST(FramePaint, FillsWithNoGapAndNoOverlap) {
  for (const Pairs& pairs : {skewed, concave}) {
    Ring outside;
    for (const FramePair& pair : pairs) {
      outside.push_back(widened(pair.outer * 150));
    }
    const Raster raster =
        rasterise(drawn(made(pairs), {.size = {150, 150}, .fill = {9, 9, 9}}), bounds_of({{outside}}), 256);
    EXPECT_LT(edge_error(raster.alpha, reference_of({{outside}}).coverage).worst, 0.4);
    EXPECT_EQ(std::ranges::max(raster.hits.values), 1);
  }
}

TEST(FrameMakers, KeepTheirBorderWidthAtAnySize) {
  for (const Vec2 size : {Vec2{200, 100}, {90, 400}, {-300, 80}}) {
    const double middle_line = 2 * (std::abs(size.x) + size.y) - 4 * 6;
    const auto ink = [&](Result<Frame> frame) {
      return ink_of(drawn(std::move(frame).value(), {.size = size}));
    };
    EXPECT_NEAR(ink(box_frame({6})), 6 * middle_line, 1);
    EXPECT_NEAR(ink(box_frame({6, 20})), 6 * (middle_line - (8 - 2 * pi) * 17), 3);
    const double chamfer = 20 - 3 * (2 - std::sqrt(2));
    EXPECT_NEAR(ink(box_frame({6, 20, CornerStyle::chamfer})),
                6 * (middle_line - 4 * (2 - std::sqrt(2)) * chamfer), 1);
    const double side = std::hypot(0.25 * size.x, size.y);
    EXPECT_NEAR(ink(skewed_frame(0.25F, 6)), 6 * (2 * (0.75 * std::abs(size.x) + side) - 24 * side / size.y),
                1);
  }
}

TEST(FrameMakers, GiveABalloonItsTail) {
  const io::FlatMesh mesh =
      drawn(balloon_frame({.tail_tip = {0, -40}}).value(), {.size = {200, 80}, .fill = {9, 9, 9}});
  EXPECT_EQ(sample(mesh, {60, -5}).color, (Color{9, 9, 9}));
  EXPECT_EQ(sample(mesh, {60, -34}).color, Color{});
  EXPECT_EQ(sample(mesh, {150, 2}).color, Color{});
}

TEST(FrameDeformation, WobblesBySeedAndTimeWithinItsAmplitude) {
  const auto at = [](Wobble wobble) {
    return drawn(made(skewed), {.size = {300, 300}, .fringe = 0, .wobble = wobble}).vertices;
  };
  const auto still = at({});
  const auto moved = at({5, 160, 0.3, 7});
  const auto next = at({5, 160, 0.301, 7});
  EXPECT_NE(moved, at({5, 160, 0.3, 8}));
  EXPECT_NE(moved, next);
  for (std::size_t i = 0; i < still.size(); ++i) {
    EXPECT_LE(length(moved[i].position - still[i].position), 5 * std::sqrt(2));
    EXPECT_LT(length(moved[i].position - next[i].position), 0.1);
  }
}

TEST(FrameDeformation, MorphsAndReveals) {
  const Frame thick = box_frame({10}).value();
  EXPECT_NEAR(
      ink_of(drawn(box_frame({2}).value(), {.size = {106, 106}, .morph_target = &thick, .morph = 0.5F})),
      2400, 1);
  const io::FlatMesh part =
      drawn(box_frame({6}).value(), {.size = {106, 106}, .reveal_from = 0.875F, .reveal_to = 1.125F});
  EXPECT_NEAR(ink_of(part), 600, 2);
  EXPECT_EQ(sample(part, {103, 3}).color.a, 255);
  EXPECT_TRUE(drawn(made(skewed), {.reveal_to = 0}).vertices.empty());
  Mesh mesh;
  EXPECT_FALSE(made(concave).draw({.morph_target = &thick}, mesh));
}

TEST(FrameDeformation, AllocatesNothingAfterTheFirstCycle) {
  CountingAllocator memory;
  Frame frame = Frame::create({concave}, &memory).value();
  const Frame target = made(concave);
  Mesh mesh({}, &memory);
  for (int tick = 0; tick < 120; ++tick) {
    memory.refuse_from = tick < 60 ? SIZE_MAX : 0;
    const float time = static_cast<float>(tick % 20) / 10;
    mesh.clear();
    ASSERT_TRUE(frame.draw({.size = {200, 200},
                            .fill = {},
                            .wobble = {4, 90, time},
                            .morph_target = &target,
                            .morph = time,
                            .reveal_to = time},
                           mesh));
  }
}

TEST(FrameHandles, ArePickedAndDraggedThroughATransformWithoutDrift) {
  Frame frame = made(skewed);
  const Vec2 size = {597, 676};
  const Affine to_screen = {{0.6, 0.8}, {1.6, -1.2}, {123.4, 567.8}};
  const Point inner_corner = to_screen({0.93 * 597, 0.9 * 676});
  const FrameHandle handle = {2, FrameEdge::inner};
  EXPECT_EQ(frame.pick(inner_corner + Point{3, 3}, 8, size, to_screen), handle);
  EXPECT_FALSE(frame.pick(inner_corner + Point{9, 0}, 8, size, to_screen));
  ASSERT_TRUE(frame.drag(handle, frame.handle_position(handle, size, to_screen), size, to_screen));
  EXPECT_TRUE(std::ranges::equal(frame.shape().pairs, skewed));
  ASSERT_TRUE(frame.drag(handle, to_screen({298.5, double{0.9F} * 676}), size, to_screen));
  Pairs expected = skewed;
  expected[2].inner.x = 0.5F;
  EXPECT_TRUE(std::ranges::equal(frame.shape().pairs, expected));
  EXPECT_TRUE(are_equal(meshed(std::move(frame), {.size = size}), meshed(made(expected), {.size = size})));
}

TEST(Frame, RefusesBadInputAndSplitsIntoPages) {
  EXPECT_FALSE(Frame::create({std::span(skewed).first(1)}));
  EXPECT_EQ(Frame::create({Pairs{{}, {}, {{0, NAN}}}}).status().index, 2U);
  Mesh mesh;
  EXPECT_FALSE(made(skewed).draw({.size = {INFINITY, 1}}, mesh));
  EXPECT_FALSE(made(skewed).draw({.canvas_scale = INFINITY}, mesh));
  EXPECT_FALSE(made(skewed).draw({.wobble = {.wavelength = INFINITY}}, mesh));
  EXPECT_FALSE(balloon_frame({.radius = -INFINITY}));
  EXPECT_FALSE(made(skewed).draw({.transform = {.offset = {NAN, 0}}}, mesh));
  const FrameOptions options = {.size = {3000, 3000}, .fill = {}};
  const Mesh paged = meshed(box_frame({5, 900}).value(), options, {.max_page_vertices = 128});
  EXPECT_GT(paged.page_count(), 8U);
  EXPECT_NEAR(ink_of(flat(paged)), ink_of(drawn(box_frame({5, 900}).value(), options)), 0.5);
}

TEST(FrameBytes, AreTheSameOnEveryProcessor) {
  Mesh mesh;
  for (std::uint32_t i = 0; i < 60; ++i) {
    const auto step = static_cast<float>(i);
    Frame frame = (i % 4 == 0 ? balloon_frame({}) : box_frame({0.5F + step / 8, step})).value();
    ASSERT_TRUE(frame.draw({.size = {300, 200}, .fill = {}, .wobble = {3, 150, step / 7, i}}, mesh));
  }
  Random random(3);
  for (std::uint32_t i = 0; i < 200; ++i) {
    ASSERT_TRUE(random_star(random).draw({.size = {90, 70}, .fill = {}, .wobble = {3, 150, 0.2, i}}, mesh));
  }
  for (std::uint32_t i = 0; i < 200; ++i) {
    const auto step = static_cast<float>(i);
    Frame frame = box_frame({0.3F + step / 100, static_cast<float>(i % 3 * 6)}).value();
    ASSERT_TRUE(frame.draw(
        {.size = {90, 70}, .textured = i % 2 == 0, .wobble = {3, 150, 0.2, i}, .reveal_to = step / 100},
        mesh));
  }
  EXPECT_EQ(hash_of(mesh), 4804375802424841453U);
}

}  // namespace
}  // namespace hariko::testing
