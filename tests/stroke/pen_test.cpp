#include "hariko/pen.h"

#include <algorithm>

#include "stroke/box_tree.h"
#include "stroke/drawing.h"
#include "support/counting_allocator.h"
#include "support/stroke_inputs.h"

namespace hariko::testing {
namespace {

constexpr Color translucent = {255, 255, 255, 128};

/// Loops that cross themselves, with pauses, jitter and changing pressure.
std::vector<PenSample> handwriting(std::size_t count) {
  Random random(8);
  std::vector<PenSample> samples;
  for (double turn = 0; samples.size() < count;
       turn += random.below(8) == 0 ? 0 : random.uniform(0.02, 0.4)) {
    const Point position = Point{8 * turn, random.below(3) * 0.25} + reproducible::direction(turn) * 25;
    samples.push_back({narrowed(position), static_cast<float>(0.6 + 0.4 * reproducible::sin(turn)),
                       static_cast<double>(samples.size()) / 120});
  }
  return samples;
}

std::vector<StrokePoint> points_of(std::span<const PenSample> samples, const PenOptions& options) {
  Buffer<StrokePoint> points;
  EXPECT_TRUE(pen_points(samples, options, points));
  return {points.begin(), points.end()};
}

/// A copy of the mesh that is told only of the changes.
class Uploaded {
 public:
  std::size_t update(const Pen& pen) {
    pages_.resize(pen.mesh().page_count());
    for (const MeshPage page : pen.mesh()) {
      pages_[page.id].vertices.resize(page.vertices.size());
      pages_[page.id].indices.resize(page.indices.size());
    }
    std::size_t sent = 0;
    for (const MeshChange& change : pen.changes()) {
      const MeshPage page = pen.mesh().page(change.page);
      for (std::size_t i = change.vertices.begin; i < change.vertices.end; ++i, ++sent) {
        pages_.at(change.page).vertices.at(i) = page.vertices[i];
      }
      for (std::size_t i = change.indices.begin; i < change.indices.end; ++i, ++sent) {
        pages_.at(change.page).indices.at(i) = page.indices[i];
      }
    }
    return sent;
  }

  bool matches(const Mesh& mesh) const {
    for (const MeshPage page : mesh) {
      io::FlatMesh copy;
      copy.append(page);
      if (copy.vertices != pages_[page.id].vertices || copy.indices != pages_[page.id].indices) {
        return false;
      }
    }
    return true;
  }

 private:
  std::vector<io::FlatMesh> pages_;
};

TEST(Pen, ReportsEveryChangeAndEndsAsTheStrokeDrawnInOneCall) {
  const std::array<WidthKey, 2> swelling = {{{0, 0.3F}, {1, 1}}};
  const std::array dashes = {14.0F, 5.0F};
  const std::vector<StrokeStyle> styles = {
      {.width = 6},
      {.width = 14, .join = Join::round, .cap = Cap::round, .taper_start = 20, .taper_end = 50},
      {.width = 12, .color = translucent, .join = Join::round, .cap = Cap::round},
      {.width = 9, .color = translucent, .taper_end = 30, .dashes = dashes},
      {.width = 9, .textured = true, .texture_mode = TextureMode::stretch, .width_curve = swelling},
      {.width = 5, .fringe = 0, .join = Join::bevel, .cap = Cap::square, .dashes = dashes}};
  const MeshFormat format = {.max_page_vertices = 600};
  const std::vector<PenSample> samples = handwriting(120);
  for (std::size_t trial = 0; trial < 3 * styles.size(); ++trial) {
    SCOPED_TRACE(trial);
    const PenOptions options = {.smoothing = trial % 3 == 1 ? 0.5F : 0,
                                .width_source = static_cast<WidthSource>(trial % 3)};
    Pen pen = Pen::create(styles[trial / 3], options, format).value();
    Uploaded uploaded;
    for (const PenSample& sample : samples) {
      const std::array<PenSample, 2> guess = {
          {{sample.position + Vec2{9, 4}}, {sample.position + Vec2{-20, 9}}}};
      ASSERT_TRUE(pen.add(sample, std::span(guess).first(trial % 2 * 2)));
      uploaded.update(pen);
      ASSERT_TRUE(uploaded.matches(pen.mesh()));
      ASSERT_EQ(count_faults(pen.mesh()), 0U);
    }
    ASSERT_TRUE(pen.end());
    uploaded.update(pen);
    EXPECT_TRUE(uploaded.matches(pen.mesh()));
    EXPECT_TRUE(
        are_equal(pen.mesh(), drawn(points_of(samples, options), styles[trial / 3], PathKind::open, format)));
  }
}

TEST(BoxTree, FindsWhatAScanFindsAsItGrowsAndShrinks) {
  Random random(7);
  const auto any_box = [&] {
    const Vec2 corner = {static_cast<float>(random.below(99)), static_cast<float>(random.below(99))};
    return stroke::Bounds{corner, corner + Vec2{4, 2}};
  };
  stroke::BoxTree tree(nullptr);
  std::vector<stroke::Bounds> boxes;
  Buffer<std::uint32_t> found;
  while (boxes.size() < 5000) {
    boxes.resize(boxes.size() - std::min<std::size_t>(random.below(20), boxes.size()));
    tree.truncate(boxes.size());
    for (int i = 0; i < 30; ++i) {
      ASSERT_TRUE(tree.push(boxes.emplace_back(any_box())));
    }
    const stroke::Bounds area = any_box();
    const std::size_t stop = boxes.size() - random.below(30);
    std::vector<std::uint32_t> expected;
    for (std::size_t i = stop; i-- > 0;) {
      if (boxes[i].overlaps(area)) {
        expected.push_back(static_cast<std::uint32_t>(i));
      }
    }
    ASSERT_TRUE(tree.search(area, stop, found));
    ASSERT_TRUE(std::ranges::equal(found, expected)) << stop;
  }
}

TEST(Pen, BlendsOnceWhileItIsLive) {
  const StrokeStyle style = {.width = 12, .color = translucent, .join = Join::round, .cap = Cap::round};
  const std::vector<PenSample> samples = handwriting(90);
  Pen pen = Pen::create(style).value();
  for (std::size_t i = 0; i < samples.size(); ++i) {
    ASSERT_TRUE(pen.add(samples[i]));
    const Box area = {{-40, -40}, {200, 40}};
    const Raster live = rasterise(flat(pen.mesh()), area);
    const Raster whole = rasterise(flat(drawn(points_of(std::span(samples).first(i + 1), {}), style)), area);
    ASSERT_EQ(std::ranges::max(live.hits.values), 1) << i;
    // Only the whole stroke has its knots outlined, which moves a few edge pixels a little.
    ASSERT_NEAR(live.alpha.sum(), whole.alpha.sum(), 0.5) << i;
    ASSERT_LT(edge_error(live.alpha, whole.alpha).worst, 0.2) << i;
  }
}

TEST(Pen, WritesNoMoreForALatePointThanAnEarlyOneAndReusesItsMemory) {
  for (const Color color : {Color{}, translucent}) {
    CountingAllocator memory;
    Pen pen = Pen::create({.width = 6, .color = color}, {}, {}, &memory).value();
    const std::vector<PenSample> samples = handwriting(4000);
    std::array<std::size_t, 4> sent{};
    Uploaded uploaded;
    for (int stroke = 0; stroke < 3; ++stroke) {
      memory.refuse_from = stroke == 2 ? 0 : SIZE_MAX;
      pen.begin();
      for (std::size_t i = 0; i < samples.size(); ++i) {
        ASSERT_TRUE(pen.add(samples[i]));
        sent[i / 1000] += stroke == 0 ? uploaded.update(pen) : 0;
      }
    }
    EXPECT_LT(sent[3], sent[0] * 5 / 4);
  }
}

TEST(Pen, DrawsAPredictionUntilTheNextSampleReplacesIt) {
  Pen pen = Pen::create({.width = 4}).value();
  ASSERT_TRUE(pen.add({{0, 0}}));
  EXPECT_EQ(sample(flat(pen.mesh()), {0.5, 0.5}).color.a, 255) << "a tap";
  ASSERT_TRUE(pen.add({{20, 0}}, std::array{PenSample{{20, 30}}}));
  EXPECT_EQ(sample(flat(pen.mesh()), {20, 25}).color.a, 255);
  ASSERT_TRUE(pen.add({{40, 0}}));
  EXPECT_EQ(sample(flat(pen.mesh()), {20, 25}).color.a, 0);
}

TEST(Pen, TakesItsWidthFromPressureOrSpeedAndKeepsItWhenStill) {
  EXPECT_FLOAT_EQ(
      points_of(std::array{PenSample{{}, 0.5F}}, {.width_source = WidthSource::pressure})[0].width, 0.6F);
  std::vector<PenSample> samples;
  samples.reserve(200);
  for (int i = 0; i < 200; ++i) {
    samples.push_back({{10.0F * static_cast<float>(std::min(i, 99)), 0}, 1, i / 100.0});
  }
  const std::vector<StrokePoint> points =
      points_of(samples, {.width_source = WidthSource::speed, .min_width = 0});
  EXPECT_NEAR(points[99].width, 0.5, 0.01) << "at the thinning speed";
  EXPECT_NEAR(points[199].width, 1, 0.01);
}

TEST(Pen, SmoothsJitterAndStillEndsAtItsLastSample) {
  std::vector<PenSample> samples;
  for (int i = 0; i <= 40; ++i) {
    samples.push_back({{3.0F * static_cast<float>(i), i % 2 == 0 ? 1.0F : -1.0F}});
  }
  const std::vector<StrokePoint> points = points_of(samples, {.smoothing = 0.7F});
  EXPECT_EQ(points.back().position, samples.back().position);
  for (const StrokePoint& point : points) {
    EXPECT_TRUE(std::abs(point.position.x - 60) > 30 || std::abs(point.position.y) < 0.3F);
  }
}

TEST(Pen, SurvivesABadSampleAndRefusedMemory) {
  const StrokeStyle style = {.width = 8, .color = translucent};
  const std::vector<PenSample> samples = handwriting(40);
  for (std::size_t allowed = 0; allowed < 150; ++allowed) {
    CountingAllocator memory;
    Pen pen = Pen::create(style, {}, {}, &memory).value();
    memory.refuse_from = memory.allocations + allowed;
    for (const PenSample& sample : samples) {
      EXPECT_EQ(pen.add({{NAN, 0}}).error, Error::invalid_input);
      if (!pen.add(sample)) {
        memory.refuse_from = SIZE_MAX;
        ASSERT_TRUE(pen.add(sample));
      }
    }
    memory.refuse_from = SIZE_MAX;
    ASSERT_TRUE(pen.end());
    ASSERT_TRUE(are_equal(pen.mesh(), drawn(points_of(samples, {}), style))) << allowed;
  }
}

TEST(Pen, StrokesBatchIntoOneMesh) {
  Pen pen = Pen::create({.width = 2}).value();
  Mesh batch;
  for (const float y : {0.0F, 10.0F, 20.0F}) {
    pen.begin();
    ASSERT_TRUE(pen.add({{0, y}}) && pen.add({{50, y}}) && pen.end() && batch.append(pen.mesh()));
  }
  EXPECT_EQ(batch.page_count(), 1U);
  EXPECT_NEAR(ink_of(flat(batch)), 300, 2);
  EXPECT_FALSE(pen.add({})) << "after the end";
}

}  // namespace
}  // namespace hariko::testing
