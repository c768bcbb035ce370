#include "scene/crowd_document.h"

#include <fmt/core.h>

#include "core/random.h"
#include "scene/fields.h"

namespace hariko::scene {
namespace {

ImpostorInstance read_instance(const io::Json& entry) {
  entry.allow_only({"position", "rotation", "scale", "phase"});
  ImpostorInstance instance;
  Vec3 degrees;
  read_field(entry, "position", instance.position);
  read_field(entry, "rotation", degrees);
  read_field(entry, "phase", instance.phase);
  instance.rotation = quaternion(degrees);
  if (const auto given = entry.find("scale")) {
    const Vec4 scale = read_extents(*given, 3);
    instance.scale = {scale.x, scale.y, scale.z};
  }
  return instance;
}

/// One instance in each cell of a grid, so that they spread evenly without showing rows.
void scatter(const io::Json& entry, std::vector<ImpostorInstance>& instances) {
  constexpr double jitter = 0.4;
  entry.allow_only({"count", "size", "seed", "scale", "turn"});
  const auto count = entry.field("count").integer(1, max_crowd_instances);
  const Vec4 size = read_extents(entry.field("size"), 2);
  const Vec4 scale = entry.find("scale") ? read_extents(entry.field("scale"), 2) : Vec4{1, 1};
  int seed = 1;
  float turn = 180;
  read_field(entry, "seed", seed, 0, INT32_MAX);
  read_field(entry, "turn", turn, 0, 180);
  const auto total = static_cast<double>(count);
  const double columns = std::clamp(std::round(std::sqrt(total * size.x / size.y)), 1.0, total);
  const double rows = std::ceil(total / columns);
  Random random(seed);
  const auto place = [&](double cell, double cells, float side) {
    return static_cast<float>(((cell + 0.5 + random.uniform(-jitter, jitter)) / cells - 0.5) * side);
  };
  for (std::int64_t i = 0; i < count; ++i) {
    const double row = std::floor(static_cast<double>(i) / columns);
    ImpostorInstance& instance = instances.emplace_back();
    instance.position = {place(static_cast<double>(i) - row * columns, columns, size.x), 0,
                         -place(row, rows, size.y)};
    instance.phase = static_cast<float>(random.uniform());
    instance.rotation = quaternion({0, static_cast<float>(random.uniform(-turn, turn)), 0});
    instance.scale = instance.scale * static_cast<float>(random.uniform(scale.x, scale.y));
  }
}

}  // namespace

Crowd read_crowd(const io::Json& entry) {
  allow_object_fields(entry,
                      {"impostor", "instances", "scatter", "views", "edges", "model", "switch_distance"});
  Crowd crowd;
  const auto listed = entry.find("instances");
  const auto scattered = entry.find("scatter");
  for (const io::Json& instance : listed ? listed->elements() : std::vector<io::Json>{}) {
    crowd.instances.push_back(read_instance(instance));
  }
  if (scattered) {
    scatter(*scattered, crowd.instances);
  } else if (!listed) {
    crowd.instances.emplace_back();
  }
  if (crowd.instances.size() > max_crowd_instances) {
    entry.fail(fmt::format("an impostor takes at most {} instances", max_crowd_instances));
  }
  if (const auto views = entry.find("views")) {
    crowd.nearest_view = views->choice({"blend", "nearest"}) == 1;
  }
  if (const auto edges = entry.find("edges")) {
    crowd.soft_edges = edges->choice({"hard", "soft"}) == 1;
  }
  read_field(entry, "switch_distance", crowd.switch_distance, min_length);
  if (crowd.switch_distance > 0 && !entry.find("model")) {
    entry.fail("\"switch_distance\" needs a \"model\" to switch to");
  }
  return crowd;
}

}  // namespace hariko::scene
