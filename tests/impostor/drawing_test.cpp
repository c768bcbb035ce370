// Impostors in the GL renderer, against their meshes in the same scenes.
#include <epoxy/gl.h>

#include "baked.h"
#include "cli/demo/forest_art.h"
#include "gl/renderer.h"
#include "scene/crowd.h"
#include "scene/model_objects.h"
#include "scene/primitives.h"

namespace hariko::testing {
namespace {

using scene::ImpostorInstance;

std::shared_ptr<const scene::ImpostorSheet> sheet_of(const Model& model, const ImpostorOptions& options) {
  Baked baked(model, options);
  return std::make_shared<scene::ImpostorSheet>(baked.plan,
                                                [&](int frame) { return baked.baker.bake(frame).value(); });
}

double psnr(const io::Image& a, const io::Image& b) {
  double error = 1;
  each_pixel(a.view(), [&](Color pixel, int x, int y) {
    const Color other = b.at(x, y);
    error += std::pow(pixel.r - other.r, 2) + std::pow(pixel.g - other.g, 2) + std::pow(pixel.b - other.b, 2);
  });
  return 10 * std::log10(255.0 * 255 * 3 * static_cast<double>(a.pixels.size()) / error);
}

class Drawing : public ::testing::Test {
 protected:
  static void SetUpTestSuite() { gl::require_context(); }

  Drawing() {
    stage.width = stage.height = 64;
    stage.samples = 1;
    stage.supersample = 2;
    stage.background = {128, 128, 128};
    stage.camera = {.position = {6, 4, 9}, .target = {0, 0.75F, 0}, .fov = 11};
  }

  scene::Crowd crowd(std::vector<ImpostorInstance> instances = {{}},
                     ViewLayout layout = ViewLayout::octahedral) const {
    return {sheet_of(walker.source().model, {.layout = layout, .size = 1024}), std::move(instances)};
  }

  io::Image draw(const std::vector<scene::Object>& objects) {
    scene::Scene shown = stage;
    shown.objects.insert(shown.objects.end(), objects.begin(), objects.end());
    scene::add_near_meshes(shown, max_model_triangles);
    return renderer.picture(shown);
  }

  io::Image draw(const scene::Crowd& impostors) { return draw({scene::crowd_object(impostors)}); }

  io::Image draw_mesh(const ImpostorInstance& instance = {}, Pose pose = {}) {
    std::vector<scene::Object> parts = walker.at(pose);
    parts[0].transform = instance.transform();
    return draw(parts);
  }

  scene::ModelObjects walker{demo::toadstool(), "walker"};
  scene::Scene stage;
  gl::Renderer renderer;
};

TEST_F(Drawing, MatchesTheMeshTurnedStretchedAndRelit) {
  const ImpostorInstance instance = {
      {0.3F, 0.2F, 0}, 0, scene::quaternion({25, 140, 30}), {1.2F, 0.8F, 0.7F}};
  const scene::Crowd impostors = crowd({instance});
  for (const Vec4 light : {Vec4{-1, 1, 1, 0}, {1, -0.3F, 0.2F, 0}}) {
    stage.lights[0].position = light;
    EXPECT_GT(psnr(draw(impostors), draw_mesh(instance)), 30);
    EXPECT_LT(psnr(draw(impostors), draw_mesh()), 22);
  }
}

TEST_F(Drawing, MatchesTheMeshFromThePolesAndTheAxes) {
  for (const ViewLayout layout : {ViewLayout::octahedral, ViewLayout::hemi, ViewLayout::latlong}) {
    const scene::Crowd impostors = crowd({{}}, layout);
    const float below = layout == ViewLayout::hemi ? 1 : -1;
    for (const Vec3 direction : {Vec3{0, 1, 0}, {0, below, 0}, {1e-4F, 1, 0}, {1, 0, 0}, {0, 0, -1}}) {
      stage.camera = {.position = impostors.sheet->plan.center + direction * 9,
                      .target = impostors.sheet->plan.center,
                      .up = {0.6F, 0.1F, 0.8F},
                      .orthographic_height = 2};
      EXPECT_GT(psnr(draw(impostors), draw_mesh()), 30) << ::testing::PrintToString(direction);
    }
  }
}

TEST_F(Drawing, NeverPopsAsTheCameraTurnsOverThePole) {
  scene::Crowd impostors = crowd();
  const auto worst_step = [&] {
    const scene::Object object = scene::crowd_object(impostors);
    double worst = 99;
    io::Image last;
    for (int step = 0; step < 120; ++step) {
      const float angle = (static_cast<float>(step) - 30) * 0.005F;
      stage.camera.position =
          stage.camera.target + Vec3{0.6F * std::sin(angle), std::cos(angle), 0.8F * std::sin(angle)} * 11;
      stage.camera.up = {0.8F, 0, -0.6F};
      const io::Image picture = draw({object});
      worst = step == 0 ? worst : std::min(worst, psnr(picture, last));
      last = picture;
    }
    return worst;
  };
  EXPECT_GT(worst_step(), 38);
  impostors.nearest_view = true;
  EXPECT_LT(worst_step(), 30) << "a single view must pop, or this test sees nothing";
}

TEST_F(Drawing, WritesTheModelsDepthAndCastsItsShadow) {
  // A wall through the middle hides the same half of both.
  stage.objects.push_back({std::make_shared<scene::Geometry>(scene::quad({4, 4}))});
  stage.objects[0].casts_shadow = false;
  EXPECT_GT(psnr(draw(crowd()), draw_mesh()), 30);

  stage.objects.clear();
  stage.camera.fov = 20;
  stage.add_table({std::make_shared<scene::Geometry>(scene::plane({9, 9}))});
  const io::Image shadowed = draw_mesh();
  EXPECT_GT(psnr(draw(crowd()), shadowed), 32);
  stage.shadows.mode = scene::ShadowMode::off;
  EXPECT_LT(psnr(draw(crowd()), shadowed), 28);
}

TEST_F(Drawing, PlaysEachInstanceAtItsOwnPhase) {
  const ImpostorInstance instance = {.phase = 0.5F};
  const scene::Crowd impostors = {sheet_of(walker.source().model, {.clip = 0, .frames = 4}), {instance}};
  // The stride takes 0.8 s, so this is a quarter of the way in, one loop on.
  stage.time = 0.6F;
  EXPECT_GT(psnr(draw(impostors), draw_mesh({}, {0, 0.2F})), 28);
  EXPECT_LT(psnr(draw(impostors), draw_mesh({}, {0, 0.6F})), 24);
}

TEST_F(Drawing, GivesEachPixelToTheMeshOrToTheImpostorAsTheyFade) {
  TestModel source;
  source.add(source.square(), {.base_color = {1, 0, 0, 1}});
  scene::Object mesh{std::make_shared<scene::Geometry>(scene::quad({2, 2}))};
  mesh.material["texture"].set("color", blue);
  scene::Crowd impostors = {sheet_of(source.model(), compass), {{}}};
  impostors.mesh_at = [&](float) { return std::vector{mesh}; };
  impostors.switch_distance = 10;
  stage.supersample = 1;
  // The fade runs from 10 to 12, and the square fills the view.
  for (const auto& [distance, share] : {std::pair(9.0F, 0.0), {10.5F, 0.25}, {11.5F, 0.75}, {13.0F, 1.0}}) {
    stage.camera = {.position = {0, 0, distance}, .fov = 5};
    double reds = 0;
    each_pixel(draw(impostors).view(), [&](Color pixel, int, int) {
      ASSERT_EQ(pixel.g, 0) << "a hole";
      reds += pixel.r > pixel.b ? 1 : 0;
    });
    EXPECT_NEAR(reds / (64 * 64), share, 0.02);
  }
}

TEST_F(Drawing, DrawsAHundredThousandInstancesInOneCallWithTheBakedMipmaps) {
  std::vector<ImpostorInstance> instances(100'000, {.position = {0, 0, 500}});
  instances.back().position = {};
  const scene::Crowd impostors = crowd(instances);
  stage.camera.fov = 60;
  stage.supersample = 1;
  const io::Image alone = draw(scene::Crowd{impostors.sheet, {{}}});

  static PFNGLDRAWELEMENTSINSTANCEDPROC real_draw;
  static std::vector<int> calls;
  real_draw = std::exchange(epoxy_glDrawElementsInstanced,
                            [](GLenum mode, GLsizei count, GLenum type, const void* indices, GLsizei copies) {
                              calls.push_back(copies);
                              real_draw(mode, count, type, indices, copies);
                            });
  const io::Image all = draw(impostors);
  epoxy_glDrawElementsInstanced = real_draw;
  EXPECT_THAT(calls, ::testing::ElementsAre(100'000));
  EXPECT_EQ(all.pixels, alone.pixels);

  auto marked = std::make_shared<scene::ImpostorSheet>(*impostors.sheet);
  for (io::Image& level : std::span(marked->maps[0]).subspan(1)) {
    std::ranges::fill(level.pixels, green);
  }
  EXPECT_EQ(draw(scene::Crowd{marked, {{}}}).at(32, 32).r, 0);
}

TEST(DrawingOnEs, MatchesDesktop) {
  const io::OwnedModel walker = demo::toadstool();
  scene::Scene stage = {.width = 64, .height = 64};
  stage.objects.push_back(scene::crowd_object({sheet_of(walker.model, {.views = 6, .size = 192}), {{}}}));
  const io::Image desktop = gl::draw_scene(stage);
  const gl::HeadlessContext es(gl::Api::es);
  EXPECT_GT(covered_area(desktop), 200);
  EXPECT_GT(psnr(gl::Renderer().picture(stage), desktop), 45);
}

}  // namespace
}  // namespace hariko::testing
