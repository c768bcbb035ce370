#include "hariko/weld.h"

#include <algorithm>
#include <array>
#include <limits>

#include "core/runtime.h"
#include "core/sort.h"
#include "hariko/model.h"

namespace hariko {
namespace {

/// Positions nearer than this share of the mesh's radius are one.
constexpr float weld_grid = 1.0F / (1 << 15);

Status find_firsts(std::span<const Vec3> positions, Buffer<std::uint32_t>& firsts) {
  Vec3 low = positions.empty() ? Vec3{} : positions[0];
  Vec3 high = low;
  for (const Vec3 p : positions) {
    low = {std::min(low.x, p.x), std::min(low.y, p.y), std::min(low.z, p.z)};
    high = {std::max(high.x, p.x), std::max(high.y, p.y), std::max(high.z, p.z)};
  }
  const float radius = length(high - low) / 2;
  if (!std::isfinite(radius)) {
    return past_limit("the positions are too far apart to weld");
  }
  const float step = std::max(radius * weld_grid, std::numeric_limits<float>::min());
  const Vec3 center = low * 0.5F + high * 0.5F;

  Buffer<std::pair<std::array<float, 3>, std::uint32_t>> cells(firsts.allocator());
  HARIKO_GROW(cells.reserve(positions.size()) && firsts.resize(positions.size()));
  for (const Vec3 position : positions) {
    const Vec3 cell = (position - center) / step;
    const auto number = static_cast<std::uint32_t>(cells.size());
    cells.push_reserved({{std::round(cell.x), std::round(cell.y), std::round(cell.z)}, number});
  }
  sort_items(cells.begin(), cells.end());
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const bool repeats = i > 0 && cells[i].first == cells[i - 1].first;
    firsts[cells[i].second] = repeats ? firsts[cells[i - 1].second] : cells[i].second;
  }
  return {};
}

}  // namespace

Status smooth_normals(std::span<const Vec3> positions, std::span<const Vec3> normals, std::span<Vec3> smooth,
                      Buffer<std::uint32_t>& firsts) {
  if (normals.size() != positions.size() || smooth.size() != positions.size()) {
    return invalid_input("there must be one normal for each position");
  }
  if (positions.size() > max_model_vertices) {
    return past_limit("a mesh takes at most 15,000,000 vertices");
  }
  for (std::uint32_t i = 0; i < positions.size(); ++i) {
    if (!is_finite(positions[i]) || !is_finite(normals[i])) {
      return invalid_input("a position or a normal is not finite", i);
    }
  }
  HARIKO_TRY(find_firsts(positions, firsts));
  for (std::size_t i = 0; i < positions.size(); ++i) {
    smooth[firsts[i]] = firsts[i] == i ? normals[i] : smooth[firsts[i]] + normals[i];
  }
  // Backwards, so that each sum is read by all the others before it is replaced.
  for (std::size_t i = positions.size(); i-- > 0;) {
    const Vec3 sum = smooth[firsts[i]];
    const float size = length(sum);
    smooth[i] = size > 0 && std::isfinite(size) ? sum / size : Vec3{};
  }
  return {};
}

}  // namespace hariko
