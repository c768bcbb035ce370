#include <gmock/gmock.h>

#include <cmath>
#include <random>

#include "core/runtime.h"
#include "hariko/shadow.h"
#include "scene/transform.h"

namespace hariko {
namespace {

using ::testing::HasSubstr;

Vec4 apply(const Mat4& matrix, Vec3 point) {
  const Vec3 xyz = scene::transform_point(matrix, point);
  return {xyz.x, xyz.y, xyz.z, dot(point, Vec3{matrix.m[3], matrix.m[7], matrix.m[11]}) + matrix.m[15]};
}

Vec3 project(const Mat4& matrix, Vec3 point) {
  return scene::transform_point(matrix, point) / apply(matrix, point).w;
}

void expect_near(Vec3 actual, Vec3 expected, float tolerance = 1e-5F) {
  EXPECT_LE(length(actual - expected), tolerance) << actual.x << ", " << actual.y << ", " << actual.z;
}

// The values are those of Wine's test of D3DXMatrixShadow.
TEST(ShadowMatrix, MatchesDirect3D) {
  constexpr std::array<float, 16> expected = {
      12.786773F,  5.0009613F,  4.3537784F, 3.7065949F,  1.8827150F,  8.8056154F,  1.4512594F,  1.2355317F,
      -7.5308599F, -6.6679487F, 1.3335901F, -4.9421268F, -13.179006F, -11.668910F, -10.158816F, -1.5100943F};
  EXPECT_THAT(shadow_matrix({-3, -1, 4, 7}, {9.6F, 8.5F, 7.4F, 6.3F})->m,
              ::testing::Pointwise(::testing::FloatNear(5e-6F), expected));
}

TEST(ShadowMatrix, MeetsAnyPlaneAlongTheRayFromTheLightForAnyW) {
  std::mt19937 engine(3);
  const auto random = [&] { return static_cast<float>(engine() % 2001) / 1000 - 1; };
  for (const float w : {0.0F, 1.0F, 0.25F, 7.0F, -2.0F}) {
    for (int i = 0; i < 50; ++i) {
      const Vec3 normal = scene::unit({random(), random(), random()});
      const Vec3 origin = {random(), random(), random()};
      const Vec3 point = origin + normal * 2 + Vec3{random(), random(), random()};
      const Vec3 source = normal * 9 + Vec3{random(), random(), random()};
      const Vec3 ray = w == 0 ? -source : point - source;
      const Vec3 hit = point + ray * (dot(origin - point, normal) / dot(ray, normal));
      const Vec3 light = w == 0 ? source : source * w;
      const Vec3 scaled = normal * 3;
      const Mat4 matrix =
          shadow_matrix({scaled.x, scaled.y, scaled.z, -dot(scaled, origin)}, {light.x, light.y, light.z, w})
              .value();
      expect_near(project(matrix, point), hit, 1e-4F);
    }
  }
}

TEST(ShadowMatrix, RefusesWhatHasNoShadow) {
  EXPECT_THAT(shadow_matrix({0, 0, 0, 1}, {0, 1, 0, 0}).status().message, HasSubstr("normal"));
  EXPECT_THAT(shadow_matrix({0, 1, 0, 0}, {}).status().message, HasSubstr("light"));
  EXPECT_FALSE(shadow_matrix({0, 1, 0, NAN}, {0, 1, 0, 0}));
  EXPECT_FALSE(shadow_matrix({0, 1, 0, 3e38F}, {3e38F, 1, 0, 3e38F}));
  EXPECT_THAT(receiver_matrix({{}, {1, 0, 0}, {2, 0, 0}}).status().message, HasSubstr("no area"));
}

TEST(Receiver, GivesUvAndHeightOnASkewedWall) {
  const Receiver wall = {{1, 2, 3}, {4, 0, 0}, {1, 2, 0}};
  expect_near(project(receiver_matrix(wall).value(), {1 + 1 + 0.5F, 2 + 1, 3 + 7}), {0.25F, 0.5F, 7});
}

TEST(ShadowProjection, HasPositiveWOnlyBelowAPointLightOfEitherSign) {
  for (const Vec4 light : {Vec4{0, 4, 0, 1}, Vec4{0, -8, 0, -2}}) {
    const ShadowProjection projection = project_shadow({}, light).value();
    ASSERT_TRUE(projection.casts);
    EXPECT_EQ(projection.ceiling, 4);
    EXPECT_GT(apply(projection.to_mask, {0, 3.9F, 0}).w, 0);
    EXPECT_LT(apply(projection.to_mask, {0, 4.1F, 0}).w, 0);
    expect_near(project(projection.to_mask, {0.5F, 2, -0.25F}), {1, 0.5F, 0});
  }
}

TEST(ShadowProjection, CastsNothingFromOnOrUnderThePlane) {
  for (const Vec4 light : {Vec4{0, -1, 0, 1}, Vec4{5, 0, 0, 1}, Vec4{1, 0, 0, 0}, Vec4{0, 1, 0, -1}}) {
    const Result<ShadowProjection> projection = project_shadow({}, light);
    EXPECT_TRUE(projection && !projection->casts);
  }
}

TEST(FitReceiver, HoldsEveryLightsShadowAndStaysOnTheReceiver) {
  const Receiver table = {{-10, 0, 10}, {20, 0, 0}, {0, 0, -20}};
  const Vec3 points[] = {{0, 0, 0}, {1, 2, 1}};
  const Vec4 lights[] = {{1, 1, 0, 0}, {0, 1, -20, 0}};
  const Receiver fitted = fit_receiver(table, lights, points, 0.5F).value();
  expect_near(fitted.corner, {-1.5F, 0, 10});
  expect_near(fitted.u, {3, 0, 0});
  expect_near(fitted.v, {0, 0, -10.5F});
  const Vec4 low_lamp = {0, 1, 0, 1};
  expect_near(fit_receiver(table, {&low_lamp, 1}, points, 0)->u, table.u);
  const Vec3 lost = {NAN, 0, 0};
  EXPECT_FALSE(fit_receiver(table, lights, {&lost, 1}, 0));
  EXPECT_FALSE(fit_receiver(table, lights, points, INFINITY));
}

}  // namespace
}  // namespace hariko
