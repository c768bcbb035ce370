// Whole bakes, against Embree and against the meshes that they stand for.
#include <embree3/rtcore.h>

#include "baked.h"
#include "cli/comparison.h"
#include "cli/demo/forest_art.h"
#include "cli/thread_pool.h"
#include "support/data.h"

namespace hariko::testing {
namespace {

io::OwnedModel public_model(const std::string& name) {
  return io::read_model(data_path("models/" + name), cli::thread_pool());
}

/// Casts single rays, and passes through back faces and masked texels.
class RayCaster {
 public:
  explicit RayCaster(const Model& model) : model_(model) {
    io::require(posed_.pose(model), "the test's model");
    RTCGeometry geometry = rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_TRIANGLE);
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                               posed_.vertices().data(), 0, sizeof(PosedVertex), posed_.vertices().size());
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, posed_.indices().data(),
                               0, 3 * sizeof(std::uint32_t), posed_.indices().size() / 3);
    rtcSetGeometryUserData(geometry, this);
    rtcSetGeometryIntersectFilterFunction(geometry, [](const RTCFilterFunctionNArguments* hit) {
      const auto& self = *static_cast<const RayCaster*>(hit->geometryUserPtr);
      *hit->valid =
          self.stops(*reinterpret_cast<RTCRay*>(hit->ray), *reinterpret_cast<RTCHit*>(hit->hit)) ? -1 : 0;
    });
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(scene_.get(), geometry);
    rtcReleaseGeometry(geometry);
    rtcCommitScene(scene_.get());
  }

  /// Infinite for a miss.
  float distance(Vec3 from, Vec3 along) const {
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    RTCRayHit cast{{from.x, from.y, from.z, 0, along.x, along.y, along.z, 0, INFINITY, ~0U}};
    cast.hit.geomID = RTC_INVALID_GEOMETRY_ID;
    rtcIntersect1(scene_.get(), &context, &cast);
    return cast.ray.tfar;
  }

 private:
  bool stops(const RTCRay& ray, const RTCHit& hit) const {
    const auto holds = [&](const PosedPart& part) {
      return hit.primID - part.first_triangle < part.triangle_count;
    };
    const ModelMaterial& material = model_.materials[std::ranges::find_if(posed_.parts(), holds)->material];
    if (!material.double_sided && ray.dir_x * hit.Ng_x + ray.dir_y * hit.Ng_y + ray.dir_z * hit.Ng_z > 0) {
      return false;
    }
    if (material.alpha_mode == AlphaMode::opaque) {
      return true;
    }
    const auto corner = [&](int i) { return posed_.vertices()[posed_.indices()[3 * hit.primID + i]].uvs[0]; };
    const Vec2 uv = corner(0) * (1 - hit.u - hit.v) + corner(1) * hit.u + corner(2) * hit.v;
    const ImageView& image = model_.images[material.base_color_texture.image];
    const auto texel = [](float t, int size) { return static_cast<int>((t - std::floor(t)) * size) % size; };
    return image.at(texel(uv.x, image.width), texel(uv.y, image.height)).a >= material.alpha_cutoff * 255;
  }

  Model model_;
  PosedModel posed_;
  std::shared_ptr<RTCDeviceTy> device_{rtcNewDevice("threads=1"), rtcReleaseDevice};
  std::shared_ptr<RTCSceneTy> scene_{rtcNewScene(device_.get()), rtcReleaseScene};
};

/// Coverage must be the same, and depth within one step, in all but `allowed` of the pixels that either
/// covers.
void expect_agreement_with_embree(const Model& model, double allowed) {
  const Baked baked(model, {.views = 4, .size = 512, .samples = 4});
  const RayCaster caster(model);
  const ImpostorPlan& plan = baked.plan;
  double covered = 0;
  double different = 0;
  double our_area = 0;
  double their_area = 0;
  for (int view = 0; view < plan.grid.count(); ++view) {
    const ViewAxes axes = view_axes(plan.grid, view);
    each_pixel(baked.tile(view), [&](Color pixel, int x, int y) {
      float hits = 0;
      float depth = 0;
      for (const Vec2 sample : {Vec2{0.25F, 0.25F}, {0.75F, 0.25F}, {0.25F, 0.75F}, {0.75F, 0.75F}}) {
        const Vec2 place = (Vec2{x + sample.x, y + sample.y} / (plan.tile / 2.0F) - Vec2{1, 1}) * plan.extent;
        const Vec3 from = plan.center + axes.right * place.x - axes.up * place.y + axes.to_eye * plan.extent;
        if (const float distance = caster.distance(from, -axes.to_eye); std::isfinite(distance)) {
          hits += 1;
          depth += 255 * (1 - distance / (2 * plan.extent));
        }
      }
      const float our_depth = baked.tile(view, ImpostorMap::normal_depth).at(x, y).a;
      covered += hits > 0 || pixel.a > 0 ? 1 : 0;
      different +=
          std::abs(pixel.a - hits * 255 / 4) > 1 || (hits > 0 && std::abs(our_depth - depth / hits) > 1) ? 1
                                                                                                         : 0;
      our_area += pixel.a / 255.0;
      their_area += hits / 4;
    });
  }
  EXPECT_LT(different / covered, allowed);
  EXPECT_NEAR(our_area / their_area, 1, 0.005);
}

TEST(Embree, AgreesOnCoverageAndDepthOfTheSampleArt) {
  expect_agreement_with_embree(demo::toadstool().model, 0.003);
  // A mask is read at a coarser level, so a leaf's edge can move by a fraction of a sample.
  expect_agreement_with_embree(demo::leafy_tree().model, 0.25);
}

TEST(Embree, AgreesOnCoverageAndDepthOfRealModels) {
  HARIKO_SKIP_WITHOUT_DATA();
  expect_agreement_with_embree(public_model("Fox.glb").model, 0.003);
  expect_agreement_with_embree(public_model("Knight.glb").model, 0.005);
  expect_agreement_with_embree(public_model("dutch_ship/dutch_ship_medium_1k.gltf").model, 0.02);
  expect_agreement_with_embree(public_model("pine/Pine_5.gltf").model, 0.3);
}

TEST(Fox, LooksTheSameQuantisedAndCompressed) {
  HARIKO_SKIP_WITHOUT_DATA();
  const ImpostorOptions options = {.views = 4, .size = 512, .dilate = false};
  const io::OwnedModel plain = public_model("Fox.glb");
  const Baked expected(plain.model, options);
  for (const char* name : {"Fox_quantized.glb", "Fox_meshopt.glb"}) {
    const io::OwnedModel packed = public_model(name);
    const Baked baked(packed.model, options);
    double covered = 0;
    double different = 0;
    each_pixel(expected.page[ImpostorMap::albedo][0], [&](Color pixel, int x, int y) {
      covered += pixel.a > 0 ? 1 : 0;
      different += color_distance(pixel, baked.page[ImpostorMap::albedo][0].at(x, y)) > 8 ? 1 : 0;
    });
    EXPECT_LT(different / covered, 0.02) << name;
  }
}

cli::Comparison compare(const Model& model, const Baked& baked, const cli::ComparisonOptions& options = {}) {
  return cli::compare(
      model, "the test's model", baked.plan, [&](int) { return baked.page; }, options, cli::thread_pool());
}

struct Target {
  const char* name;
  const char* path;
  double psnr;
  double overlap;
};

class Quality : public ::testing::TestWithParam<Target> {};

TEST_P(Quality, MeetsItsTargetAtTheDefaults) {
  HARIKO_SKIP_WITHOUT_DATA();
  const io::OwnedModel owned = public_model(GetParam().path);
  const cli::Comparison result = compare(owned.model, Baked(owned.model, {}, cli::thread_pool()));
  EXPECT_GE(result.psnr, GetParam().psnr);
  EXPECT_GE(result.overlap, GetParam().overlap);
}

INSTANTIATE_TEST_SUITE_P(Impostor, Quality,
                         ::testing::Values(Target{"fox", "Fox.glb", 30, 0.97},
                                           Target{"knight", "Knight.glb", 30, 0.97},
                                           Target{"pine", "pine/Pine_5.gltf", 26, 0.97},
                                           Target{"spider", "spider_obj/spider.obj", 30, 0.97},
                                           Target{"rod", "animation_with_skeleton.fbx", 30, 0.97},
                                           Target{"ship", "dutch_ship/dutch_ship_medium_1k.gltf", 26, 0.9}),
                         [](const auto& instance) { return instance.param.name; });

TEST(Comparison, ScoresABlendOverOneViewOverTheWrongModel) {
  const io::OwnedModel walker = demo::toadstool();
  const io::OwnedModel tree = demo::leafy_tree();
  for (const ViewLayout layout : {ViewLayout::octahedral, ViewLayout::hemi, ViewLayout::latlong}) {
    const Baked baked(walker.model, {.layout = layout, .views = 10, .size = 640});
    const double blend = compare(walker.model, baked, {.pixels = 32}).psnr;
    EXPECT_GT(blend, 30);
    EXPECT_LT(compare(walker.model, baked, {.pixels = 32, .nearest = true}).psnr, blend - 3);
    EXPECT_LT(compare(tree.model, baked, {.pixels = 16}).overlap, 0.2);
  }
}

}  // namespace
}  // namespace hariko::testing
