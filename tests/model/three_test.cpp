// Posed vertices, against three.js.
#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "cli/demo/forest_art.h"
#include "support/data.h"
#include "support/program.h"
#include "support/test_models.h"

namespace hariko::testing {
namespace {

/// How many of `points` have none of `others` within `tolerance`.
std::size_t strays(const std::vector<Vec3>& points, std::vector<Vec3> others, float tolerance) {
  std::ranges::sort(others, {}, &Vec3::x);
  return std::ranges::count_if(points, [&](Vec3 point) {
    const auto first = std::ranges::lower_bound(others, point.x - tolerance, {}, &Vec3::x);
    const auto last = std::ranges::upper_bound(others, point.x + tolerance, {}, &Vec3::x);
    return std::none_of(first, last, [&](Vec3 other) { return length(other - point) <= tolerance; });
  });
}

void expect_agreement(const std::string& path, Pose pose) {
  const Outcome outcome = Workspace().shell(fmt::format(
      "node '{}' '{}' {} {}", source_path("tests/model/posed_vertices.js"), path, pose.clip, pose.seconds));
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  std::vector<Vec3> theirs;
  std::istringstream lines(outcome.out);
  for (Vec3 v; lines >> v.x >> v.y >> v.z;) {
    theirs.push_back(v);
  }
  const io::OwnedModel owned = io::read_model(path);
  PosedModel posed;
  const auto positions = [&](Pose at) {
    EXPECT_TRUE(posed.pose(owned.model, at));
    std::vector<Vec3> all;
    for (const PosedVertex& vertex : posed.vertices()) {
      all.push_back(vertex.position);
    }
    return all;
  };
  const std::vector<Vec3> ours = positions(pose);
  const float tolerance = 1e-5F * length(posed.high() - posed.low());
  EXPECT_EQ(strays(ours, theirs, tolerance), 0U) << path;
  EXPECT_EQ(strays(theirs, ours, tolerance), 0U) << path;
  EXPECT_GT(strays(positions({}), theirs, tolerance), 0U) << "the clip must move something";
}

TEST(ThreeJs, AgreesOnSkinsAndMorphTargetsOfRealModels) {
  HARIKO_SKIP_WITHOUT_DATA();
  expect_agreement(data_path("models/Fox.glb"), {2, 0.37F});
  expect_agreement(data_path("models/Fox_quantized.glb"), {1, 0.41F});
  expect_agreement(data_path("models/Knight.glb"), {0, 0.51F});
  expect_agreement(data_path("models/MorphStressTest.gltf"), {2, 0.73F});
}

TEST(ThreeJs, AgreesOnTheWalkThatWeWrite) {
  const Workspace folder;
  expect_agreement(folder.write("walker.glb", io::encode_glb(demo::toadstool().model)), {0, 0.13F});
}

TEST(ThreeJs, AgreesOnAllThreeInterpolations) {
  TestModel source;
  ModelPrimitive square = source.square();
  square.morph_targets =
      source.keep({MorphTarget{source.keep<Vec3>({{0, 0, 1}, {0, 1, 2}, {1, 0, 0}, {0, 0, 0}})}});
  source.add(square).morph_weights = source.keep({0.0F});
  const auto times = source.keep({0.0F, 2.0F});
  source.clips.push_back(
      {"all", source.keep<ModelChannel>({
                  {0, Animated::translation, Interpolation::cubic_spline, times,
                   source.keep<float>({9, 9, 9, 0, 1, 0, 3, 0, -2, 1, 4, 1, 2, 2, 5, 9, 9, 9})},
                  {0, Animated::rotation, Interpolation::cubic_spline, times,
                   source.keep<float>(
                       {0, 0, 0, 0, 0, 0, 0, 1, 0.3F, 0, 0, 0, 0, 0.2F, 0, 0, 0, 0.6F, 0, 0.8F, 0, 0, 0, 0})},
                  {0, Animated::scale, Interpolation::step, times, source.keep<float>({1, 2, 3, 7, 7, 7})},
                  {0, Animated::morph_weights, Interpolation::linear, times, source.keep<float>({0.2F, 1})},
              })});
  const Workspace folder;
  expect_agreement(folder.write("all.glb", io::encode_glb(source.model())), {0, 0.7F});
  EXPECT_EQ(folder.gltf_complaints("all.glb"), "");
}

}  // namespace
}  // namespace hariko::testing
