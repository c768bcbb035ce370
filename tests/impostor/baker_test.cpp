#include "baked.h"
#include "cli/demo/forest_art.h"
#include "cli/thread_pool.h"
#include "core/random.h"
#include "scene/model_objects.h"
#include "scene/primitives.h"
#include "support/counting_allocator.h"
#include "support/data.h"

namespace hariko::testing {
namespace {

using ::testing::HasSubstr;

/// FNV-1a over every level of every map.
std::uint64_t hash_of(const ImpostorPage& page) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const auto& levels : page.maps) {
    for (const ImageView& level : levels) {
      each_pixel(level, [&](Color pixel, int, int) {
        for (const std::uint8_t byte : {pixel.r, pixel.g, pixel.b, pixel.a}) {
          hash = (hash ^ byte) * 0x100000001b3;
        }
      });
    }
  }
  return hash;
}

/// Turning triangles of every size and every kind of material, made without the C library's maths.
TestModel confetti() {
  TestModel source;
  Random random(5);
  const auto number = [&](double size) { return static_cast<float>(random.uniform(-size, size)); };
  const auto byte = [&] { return static_cast<std::uint8_t>(random.below(256)); };
  const ModelTexture noise =
      source.texture(37, 64, [&](int, int) { return Color{byte(), byte(), byte(), byte()}; });
  for (const AlphaMode mode : {AlphaMode::opaque, AlphaMode::mask, AlphaMode::blend}) {
    std::vector<Vec3> positions;
    std::vector<Vec2> uvs;
    std::vector<std::uint32_t> indices;
    for (std::uint32_t i = 0; i < 600; ++i) {
      const double size = i % 3 == 0 ? 1 : 8.0 / (8 + i);
      positions.push_back((i % 3 == 0 ? Vec3{} : positions.back()) +
                          Vec3{number(size), number(size), number(size)});
      uvs.push_back({number(1), number(1)});
      indices.push_back(i);
    }
    source.add({.positions = source.memory.keep(positions),
                .indices = source.memory.keep(indices),
                .uvs = {source.memory.keep(uvs)}},
               {.base_color_texture = noise,
                .alpha_mode = mode,
                .double_sided = mode != AlphaMode::opaque,
                .normal_texture = noise,
                .roughness_metal_texture = noise,
                .emission = {1, 2, 0},
                .emission_texture = noise});
  }
  source.animate(1, Animated::rotation, Interpolation::linear, {0, 1}, {0.6F, 0, 0, 0.8F, 0, 0.8F, 0, 0.6F});
  return source;
}

/// The least number of empty pixels between the model and the edge of any tile.
int margin_of(const Baked& baked) {
  int margin = baked.plan.tile;
  for (int view = 0; view < baked.plan.grid.count(); ++view) {
    each_pixel(baked.tile(view), [&](Color pixel, int x, int y) {
      const int last = baked.plan.tile - 1;
      margin = pixel.a > 0 ? std::min({margin, x, y, last - x, last - y}) : margin;
    });
  }
  return margin;
}

double share_passing(const ImageView& image) {
  double passing = 0;
  each_pixel(image, [&](Color pixel, int, int) { passing += pixel.a >= 128 ? 1 : 0; });
  return passing / image.width / image.height;
}

void expect_steady_coverage(const Baked& baked) {
  const double first = share_passing(baked.page[ImpostorMap::albedo][0]);
  for (const ImageView& level : baked.page[ImpostorMap::albedo]) {
    EXPECT_NEAR(share_passing(level) / first, 1, 0.02) << level.width;
  }
}

// The same number must come out of every instruction set, and every number of threads.
TEST(Baker, GivesTheSameBytesEverywhere) {
  TestModel source = confetti();
  for (const AlphaMode last_mode : {AlphaMode::blend, AlphaMode::opaque}) {
    source.materials.back().alpha_mode = last_mode;
    for (const unsigned threads : {1, 3}) {
      Baked baked(source.model(), {ViewLayout::latlong, 3, 3, 3 * 44, 4, 0, 3}, cli::thread_pool(threads));
      EXPECT_EQ(hash_of(baked.baker.bake(1).value()),
                last_mode == AlphaMode::blend ? 5298204592871888260U : 9302410508718631488U);
    }
  }
}

TEST(Baker, FramesTightlyWhereverTheModelIsAndHoweverItIsScaled) {
  const io::OwnedModel cone = scene::model_of(scene::cylinder(1, 0, 3, 24));
  for (const Vec3 scale : {Vec3{1, 1, 1}, {-0.001F, 0.001F, 0.001F}, {500, -90, 200}}) {
    std::array<ModelNode, 2> nodes = {cone.model.nodes[0], cone.model.nodes[0]};
    for (int i = 0; i < 2; ++i) {
      nodes[i].scale = scale;
      nodes[i].translation = {scale.x * (40 + 3.0F * i), scale.y * -25, 0};
    }
    EXPECT_THAT(margin_of(Baked({nodes, cone.model.materials}, {.views = 12, .size = 768})),
                ::testing::AnyOf(1, 2));
  }
}

TEST(Baker, CoversASphereWithItsExactAreaAndNoCracks) {
  const io::OwnedModel ball = scene::model_of(scene::sphere(1, 200));
  const Baked baked(ball.model, {.views = 3, .size = 384});
  for (int view = 0; view < 9; ++view) {
    double area = 0;
    each_pixel(baked.tile(view), [&](Color pixel, int x, int y) {
      area += pixel.a / 255.0;
      EXPECT_TRUE(pixel.a == 255 || length(Vec2{x - 63.5F, y - 63.5F}) > 62);
    });
    EXPECT_NEAR(area / (pi * 63 * 63), 1, 0.002);
  }
}

TEST(Baker, LeavesNoDarkOutlineAndNoBleedingAtAnyLevel) {
  TestModel source;
  source.add(source.square(), {.base_color = {1, 0, 0, 1}});
  source.add(source.square(), {.base_color = {0, 0, 1, 1}}).scale.z = -1;
  const Baked baked(source.model(), {ViewLayout::latlong, 2, 3, 3 * 64});
  ASSERT_EQ(baked.plan.tile >> (baked.plan.levels - 1), 8);
  for (int level = 0; level < baked.plan.levels; ++level) {
    // The red view and the blue one are neighbours in the atlas.
    for (const auto& [view, color] : {std::pair(2, red), {3, blue}}) {
      each_pixel(baked.tile(view, ImpostorMap::albedo, level), [expected = color](Color pixel, int, int) {
        ASSERT_EQ((Color{pixel.r, pixel.g, pixel.b}), expected);
      });
    }
  }
}

TEST(Baker, KeepsSparseFoliageCoverageAtEveryLevel) {
  TestModel source;
  Random random(2);
  const auto leaves = [&](int, int) {
    return Color{0, 255, 0, static_cast<std::uint8_t>(random.below(4) == 0 ? 255 : 0)};
  };
  source.add(source.square(), {.base_color_texture = source.texture(48, 48, leaves),
                               .alpha_mode = AlphaMode::mask,
                               .double_sided = true});
  expect_steady_coverage(Baked(source.model(), {.views = 8, .size = 1024}));
}

TEST(Baker, KeepsTheCoverageOfRealFoliageAtEveryLevel) {
  HARIKO_SKIP_WITHOUT_DATA();
  for (const char* name :
       {"models/pine/Pine_5.gltf", "models/tree_lowpoly/scene.gltf", "models/fern_02.glb"}) {
    const io::OwnedModel plant = io::read_model(data_path(name));
    expect_steady_coverage(Baked(plant.model, {.views = 6, .size = 768}));
  }
}

TEST(Baker, CutsACardThatHoldsTheModelFromAnyDirection) {
  const io::OwnedModel post = scene::model_of(scene::cylinder(0.8F, 0.2F, 5, 12));
  const Baked baked(post.model, {.views = 13, .size = 13 * 32});
  const ImpostorCard& card = baked.plan.card;
  EXPECT_LT(card.area(), 0.4);
  for (int view = 0; view < baked.plan.grid.count(); ++view) {
    each_pixel(baked.tile(view), [&](Color pixel, int x, int y) {
      const Vec2 reach = {std::abs(x - 15.5F) / 16, std::abs(y - 15.5F) / 16};
      EXPECT_TRUE(pixel.a == 0 || (reach.x <= card.half_width && reach.x + reach.y <= card.diagonal));
    });
  }
}

TEST(Baker, FramesAWholeClipOnceAndShowsEachFrameInItsPlace) {
  TestModel source;
  source.add(source.square());
  source.animate(0, Animated::translation, Interpolation::linear, {2, 4}, {0, 0, 0, 12, 0, 0});
  for (const bool loops : {true, false}) {
    Baked baked(source.model(), {ViewLayout::latlong, 4, 3, 256, 4, 0, 4, loops});
    const float step = loops ? 3 : 4;
    EXPECT_THAT(baked.plan.low, is_near({-1, -1, 0}));
    EXPECT_THAT(baked.plan.high, is_near({3 * step + 1, 1, 0}));
    for (int frame = 0; frame < 4; ++frame) {
      baked.page = baked.baker.bake(frame).value();
      for (int place = 0; place < 4; ++place) {
        EXPECT_EQ(baked.at(front, {step * place, 0, 0}).a, place == frame ? 255 : 0);
      }
    }
  }
}

TEST(Baker, NeedsNoMoreMemoryForMoreFramesAndAClipFitsInAStillsPixels) {
  const io::OwnedModel walker = demo::toadstool();
  const auto peak_bytes = [&](int frames) {
    CountingAllocator allocator;
    Result<ImpostorBaker> baker =
        ImpostorBaker::create(walker.model, {.views = 2, .clip = 0, .frames = frames}, {}, &allocator);
    allocator.refuse_from = allocator.allocations;
    for (int frame = 0; frame < frames; ++frame) {
      EXPECT_TRUE(baker->bake(frame));
    }
    return allocator.peak_bytes;
  };
  EXPECT_EQ(peak_bytes(2), peak_bytes(40));
  const ImpostorPlan clip = ImpostorBaker::create(walker.model, {.clip = 0})->plan();
  EXPECT_EQ(clip.frames * clip.width() * clip.height(), 2048 * 2048);
}

TEST(Baker, ReportsEveryRefusedAllocationAndLeaksNothing) {
  const TestModel source = confetti();
  Error error = Error::out_of_memory;
  for (std::size_t allowed = 0; error == Error::out_of_memory; ++allowed) {
    CountingAllocator allocator;
    allocator.refuse_from = allowed;
    error = ImpostorBaker::create(source.model(), compass, {}, &allocator).status().error;
    EXPECT_EQ(allocator.live_bytes, 0U);
  }
  EXPECT_EQ(error, Error::none);
}

TEST(Baker, StopsWhenProgressSaysSoAndCanBakeAgain) {
  const TestModel source = confetti();
  int calls = 0;
  ImpostorOptions options = compass;
  options.progress_user = &calls;
  options.progress = [](void* user, float) { return ++*static_cast<int*>(user) != 3; };
  Result<ImpostorBaker> baker = ImpostorBaker::create(source.model(), options);
  EXPECT_EQ(baker->bake().status().error, Error::cancelled);
  EXPECT_EQ(calls, 3);
  EXPECT_EQ(hash_of(baker->bake().value()), hash_of(Baked(source.model()).page));
}

TEST(Baker, StartsNoThreadsToPrepareOneOpaqueTexture) {
  TestModel source;
  const io::Image image(16, 16, red);
  source.add(source.square(), {.base_color_texture = {.image = 0}});
  const ImageView view = image.view();
  Model model = source.model();
  model.images = {&view, 1};
  std::size_t most_tasks = 0;
  const auto run = [](void* user, std::size_t count, ParallelFor::Task task, void* context) {
    std::size_t& most = *static_cast<std::size_t*>(user);
    most = std::max(most, count);
    for (std::size_t i = 0; i < count; ++i) {
      task(context, i, 0);
    }
  };
  ASSERT_TRUE(ImpostorBaker::create(model, compass, {run, &most_tasks, 2}));
  EXPECT_EQ(most_tasks, 1U);
}

TEST(Baker, FillsEveryTileWhenRunsOfViewsDoNotDivideTheGrid) {
  const TestModel source = confetti();
  // One worker takes the 169 views five at a time, and eight take them singly.
  const ImpostorOptions options = {.views = 13, .size = 208};
  const Baked in_runs(source.model(), options);
  EXPECT_EQ(hash_of(in_runs.page), hash_of(Baked(source.model(), options, cli::thread_pool(8)).page));
}

TEST(Baker, NamesBadOptionsAndAModelWithNoSize) {
  TestModel source;
  source.add(source.square());
  const std::pair<ImpostorOptions, const char*> cases[] = {
      {{.views = 1}, "from 2 to 64"}, {{.rows = 4}, "latlong"},       {{.size = 100}, "8 to 1024"},
      {{.size = 9000}, "8192"},       {{.samples = 8}, "4 or 16"},    {{.clip = 0}, "clip does not exist"},
      {{.frames = 2}, "need a clip"}, {{.rows = 1}, "the rows must"},
  };
  for (const auto& [options, cause] : cases) {
    EXPECT_THAT(ImpostorBaker::create(source.model(), options).status().message, HasSubstr(cause));
  }
  source.nodes[0].scale = {1e20F, 1e20F, 1e20F};
  EXPECT_THAT(ImpostorBaker::create(source.model()).status().message, HasSubstr("too large"));
  source.nodes[0].scale = {};
  Result<ImpostorBaker> failed = ImpostorBaker::create(source.model());
  EXPECT_THAT(failed.status().message, HasSubstr("no size"));
  EXPECT_FALSE(failed->bake());
}

TEST(Assembler, MakesTheBakersAtlasFromUndilatedViews) {
  const TestModel source = confetti();
  const Baked raw(source.model(), {.views = 3, .size = 96, .dilate = false});
  std::vector<ViewImages> views(9);
  for (int i = 0; i < 9 * impostor_map_count; ++i) {
    views[i % 9][i / 9] = raw.tile(i % 9, static_cast<ImpostorMap>(i / 9));
  }
  ImpostorAssembler assembler;
  EXPECT_EQ(hash_of(assembler.assemble(raw.plan, views).value()),
            hash_of(Baked(source.model(), {.views = 3, .size = 96}).page));
  views[7][1].width = 31;
  EXPECT_EQ(assembler.assemble(raw.plan, views).status().index, 7U);
}

}  // namespace
}  // namespace hariko::testing
