#include "hariko/sprite.h"

#include <gtest/gtest.h>

#include "core/random.h"
#include "io/image_file.h"
#include "io/json.h"
#include "support/counting_allocator.h"
#include "support/coverage.h"
#include "support/data.h"
#include "support/program.h"

namespace hariko::testing {
namespace {

/// The area of each pixel that a mesh's triangles cover, by row from the top.
class Covered {
 public:
  Covered(const Mesh& mesh, const io::Image& image) : height_(image.height), plane_({}) {
    const io::FlatMesh whole = flat(mesh);
    // A speck at two corners makes the plane span the image.
    const Point far = {image.width + 1.0, image.height + 1.0};
    TrueShape triangles = {{{{-1, -1}}}, {{far}}};
    for (std::size_t i = 0; i < whole.indices.size(); i += 3) {
      const auto corner = [&](std::size_t k) {
        return widened(whole.vertices[whole.indices[i + k]].position);
      };
      triangles.push_back({{corner(0), corner(1), corner(2)}});
    }
    plane_ = reference_of(triangles).coverage;
  }

  double at(int x, int y) {
    return plane_.at(x - static_cast<int>(plane_.origin.x),
                     height_ - 1 - y - static_cast<int>(plane_.origin.y));
  }
  double sum() const { return plane_.sum(); }

 private:
  int height_;
  Plane plane_;
};

/// Traces, and checks everything that is promised of any mesh.
TraceReport traced(const io::Image& image, const TraceOptions& options) {
  Mesh mesh;
  const Result<TraceReport> report = trace_sprite(image.view(), options, mesh);
  EXPECT_TRUE(report) << report.status().message;
  EXPECT_LE(mesh.vertex_count(), static_cast<std::size_t>(options.max_vertices));
  EXPECT_EQ(count_faults(mesh), 0U);
  for (const Vertex& vertex : flat(mesh).vertices) {
    EXPECT_TRUE((Box2<float>{{0, 0}, {1, 1}}.contains(vertex.uv)));
    EXPECT_NEAR(vertex.uv.y * static_cast<float>(image.height), vertex.position.y, 1e-3);
  }
  Covered covered(mesh, image);
  std::size_t visible = 0;
  std::size_t lost = 0;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      visible += image.at(x, y).a > 0 ? 1 : 0;
      lost += image.at(x, y).a > 0 && covered.at(x, y) < 1 - 1e-9 ? 1 : 0;
    }
  }
  EXPECT_EQ(lost, 0U);
  EXPECT_EQ(report->visible_pixels, visible);
  EXPECT_NEAR(report->shaded_pixels, ink_of(flat(mesh)), 0.01);
  EXPECT_NEAR(report->shaded_pixels, covered.sum(), 0.5 + 0.02 * covered.sum())
      << "no triangle overlaps another";
  return report.value();
}

io::Image sample_sprite(const std::string& name) {
  return io::read_image(data_path("sprites/" + name));
}

/// Discs of faint and of full alpha, and holes, among specks.
io::Image blots(Random& random, int width, int height) {
  io::Image image(width, height);
  for (std::uint32_t count = random.below(30); count > 0; --count) {
    const Point centre = {random.uniform(0, width), random.uniform(0, height)};
    const double radius = random.below(2) == 0 ? 0.7 : random.uniform(1, 16);
    const std::uint8_t alpha = std::array<std::uint8_t, 4>{0, 1, 255, 255}[random.below(4)];
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) {
        image.at(x, y).a = length(Point{x + 0.5, y + 0.5} - centre) < radius ? alpha : image.at(x, y).a;
      }
    }
  }
  return image;
}

TEST(Trace, MeetsItsTargetsOnRealSprites) {
  HARIKO_SKIP_WITHOUT_DATA();
  const TraceReport bush = traced(sample_sprite("bush.png"), {64});
  EXPECT_LE(bush.shaded_pixels, 1.05 * static_cast<double>(bush.visible_pixels));
  EXPECT_LE(traced(sample_sprite("panel-border-010.png"), {64}).shaded_pixels, 0.32 * 96 * 96);
  for (const char* name : {"bush.png", "enemy_A.png", "ship_C.png", "splat.png", "generic-rpg-tree01.png",
                           "generic-rpg-house-inn.png"}) {
    const TraceReport report = traced(sample_sprite(name), {48});
    const auto visible = static_cast<double>(report.visible_pixels);
    EXPECT_LT(report.shaded_pixels - visible, 0.15 * (static_cast<double>(report.quad_pixels) - visible))
        << name;
  }
  for (const char* name : {"border_sheet.png", "crow_sleep.png", "robot.webp"}) {
    traced(sample_sprite(name), {200});
  }
}

TEST(Trace, LosesNoPixelAndKeepsToAnyBudget) {
  Random random(3);
  for (int trial = 0; trial < 400 && !HasFailure(); ++trial) {
    SCOPED_TRACE(trial);
    const io::Image image =
        blots(random, 1 + static_cast<int>(random.below(90)), 1 + static_cast<int>(random.below(70)));
    traced(image, {.max_vertices = 4 + static_cast<int>(random.below(trial % 2 == 0 ? 12 : 200)),
                   .padding = trial % 3 / 2});
  }
}

TEST(Trace, KeepsHolesAndIslandsUntilTheBudgetIsTooSmall) {
  io::Image image(60, 30);
  for (int y = 2; y < 28; ++y) {
    for (int x = 2; x < 58; ++x) {
      image.at(x, y).a = (x < 28 && (x < 6 || x >= 24 || y < 6 || y >= 24)) || x >= 48 ? 255 : 0;
    }
  }
  EXPECT_NEAR(traced(image, {12}).shaded_pixels, 26 * 26 - 18 * 18 + 260, 2);
  EXPECT_NEAR(traced(image, {4}).shaded_pixels, 56 * 26, 2);
  EXPECT_NEAR(traced(image, {.max_vertices = 12, .padding = 1}).shaded_pixels, 28 * 28 - 16 * 16 + 12 * 28,
              2);
}

TEST(Trace, TakesNoiseWithMillionsOfCorners) {
  Random random(5);
  io::Image noise(700, 700);
  for (Color& pixel : noise.pixels) {
    pixel.a = random.below(5) == 0 ? 9 : 0;
  }
  traced(noise, {32});
}

TEST(Trace, SplitsOffACoreOfOpaquePixelsWithinTheSameBudget) {
  Random random(7);
  double opaque = 0;
  for (int trial = 0; trial < 150 && !HasFailure(); ++trial) {
    SCOPED_TRACE(trial);
    const io::Image image = blots(random, 50, 40);
    const int budget = 4 + static_cast<int>(random.below(100));
    Mesh core;
    Mesh rim;
    const TraceReport report = trace_sprite_in_two(image.view(), {budget}, core, rim).value();
    EXPECT_LE(core.vertex_count() + rim.vertex_count(), static_cast<std::size_t>(budget));
    Covered in_core(core, image);
    Covered in_rim(rim, image);
    for (int i = 0; i < 50 * 40; ++i) {
      const std::uint8_t alpha = image.pixels[i].a;
      ASSERT_TRUE(alpha == 255 || in_core.at(i % 50, i / 50) == 0);
      ASSERT_TRUE(alpha == 0 || std::abs(in_core.at(i % 50, i / 50) + in_rim.at(i % 50, i / 50) - 1) < 1e-5);
    }
    opaque += report.opaque_pixels;
  }
  EXPECT_GT(opaque, 150 * 100);
}

TEST(Trace, RefusesBadOptionsAndMemoryWithoutTouchingTheMesh) {
  Random random(11);
  const io::Image image = blots(random, 64, 64);
  Mesh mesh;
  EXPECT_FALSE(trace_sprite(image.view(), {3}, mesh));
  EXPECT_FALSE(trace_sprite(image.view(), {.cell = {60, 0, 8, 8}}, mesh));
  EXPECT_FALSE(trace_sprite({}, {}, mesh));
  CountingAllocator memory;
  for (std::size_t allowed = 0; mesh.vertex_count() == 0; ++allowed) {
    memory.refuse_from = memory.allocations + allowed;
    const Status status = trace_sprite(image.view(), {16}, mesh, &memory).status();
    ASSERT_EQ(status.error, mesh.vertex_count() == 0 ? Error::out_of_memory : Error::none);
  }
}

TEST(TraceCommand, TracesEachCellOfASheetAndReportsTheSaving) {
  const Workspace here;
  io::Image sheet(20, 20);
  sheet.at(9, 0) = sheet.at(10, 0) = sheet.at(15, 19) = Color{};
  here.write("sheet.png", io::encode_png(sheet.view()));
  const Outcome outcome = here.hariko("trace sheet.png --grid 2x2 --max-vertices 4 -o - -o sheet.glb");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_NE(outcome.err.find("12 vertices shade 3 of 400 pixels"), std::string::npos) << outcome.err;
  const io::Json cells = io::Json::parse(outcome.out, "output").field("cells");
  EXPECT_EQ(cells[2].field("triangles").number(), 0);
  EXPECT_EQ(cells[3].field("rect").numbers(4), (std::vector<double>{10, 10, 10, 10}));
  EXPECT_EQ(here.gltf_complaints("sheet.glb"), "");
  expect_refusal(here.hariko("trace sheet.png --grid 3x1 -o -"), "sheet.png", "must divide");
  here.write("blank.png", io::encode_png(io::Image(4, 4).view()));
  expect_refusal(here.hariko("trace blank.png -o -"), "blank.png", "transparent");
}

}  // namespace
}  // namespace hariko::testing
