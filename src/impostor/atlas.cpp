#include "impostor/atlas.h"

#include <algorithm>

#include "core/runtime.h"
#include "impostor/pyramid.h"

namespace hariko::impostor {
namespace {

constexpr int albedo = static_cast<int>(ImpostorMap::albedo);
/// The lowest alpha that passes a test at one half.
constexpr int half_alpha = 128;

/// A distance in the high bits and a pixel's offset in the low ones, so that the least is the nearest.
constexpr std::int32_t one_step = 1 << 21;
constexpr std::int32_t out_of_reach = 1022 * one_step;

/// Finds each pixel's nearest covered pixel, by city-block distance: along the rows, then the columns.
void find_nearest_covered(const Tile& tile, std::int32_t* nearest) {
  const int size = tile.size;
  const int stride = tile.stride;
  for (int y = 0; y < size; ++y) {
    const Color* pixels = tile.maps[albedo] + y * stride;
    std::int32_t* row = nearest + y * stride;
    std::int32_t least = out_of_reach;
    for (int x = 0; x < size; ++x) {
      row[x] = pixels[x].a > 0 ? y * stride + x : out_of_reach;
      least = std::min(least, row[x]);
    }
    if (least == out_of_reach) {
      continue;
    }
    // One sweep from each end in the same loop, as each alone would wait on its last result.
    std::int32_t from_left = out_of_reach;
    std::int32_t from_right = out_of_reach;
    for (int x = 0; x < size; ++x) {
      row[x] = from_left = std::min(row[x], from_left + one_step);
      row[size - 1 - x] = from_right = std::min(row[size - 1 - x], from_right + one_step);
    }
  }
  const auto spread = [&](int from, int to) {
    for (int x = 0; x < size; ++x) {
      nearest[to * stride + x] = std::min(nearest[to * stride + x], nearest[from * stride + x] + one_step);
    }
  };
  for (int y = 1; y < size; ++y) {
    spread(y - 1, y);
  }
  for (int y = size - 1; y > 0; --y) {
    spread(y, y - 1);
  }
}

/// Gives every uncovered pixel the values of the nearest covered one, but not its coverage.
void dilate_tile(Tile& tile, std::int32_t* nearest) {
  find_nearest_covered(tile, nearest);
  const int size = tile.size;
  const int stride = tile.stride;
  for (int map = 0; map < impostor_map_count; ++map) {
    Color* const pixels = tile.maps[map];
    for (int y = 0; pixels != nullptr && y < size; ++y) {
      for (int i = y * stride; i < y * stride + size; ++i) {
        const std::uint8_t own_alpha = pixels[i].a;
        pixels[i] = pixels[nearest[i] & (one_step - 1)];
        if (map == albedo) {
          pixels[i].a = own_alpha;
        }
      }
    }
  }
}

void halve_tile(const Tile& from, Tile& to) {
  for (int map = 0; map < impostor_map_count; ++map) {
    if (from.maps[map] != nullptr) {
      const bool srgb = map == albedo || map == static_cast<int>(ImpostorMap::emission);
      HARIKO_KERNEL(halve)({from.view(map), srgb, from.view(albedo), map != albedo, to.maps[map], to.stride});
    }
  }
}

int count_passing(const Tile& tile) {
  int count = 0;
  for (int y = 0; y < tile.size; ++y) {
    for (const Color& pixel : std::span(tile.view(albedo).row(y), tile.size)) {
      count += pixel.a >= half_alpha ? 1 : 0;
    }
  }
  return count;
}

/// The alpha that `wanted` pixels reach, as nearly as any does, and as near to one half as it can be.
/// Moving it to one half keeps foliage from dissolving (Castano, "Computing Alpha Mipmaps", 2010).
int matching_threshold(const Tile& tile, double wanted) {
  std::array<int, UINT8_MAX + 1> counts{};
  for (int y = 0; y < tile.size; ++y) {
    for (const Color& pixel : std::span(tile.view(albedo).row(y), tile.size)) {
      ++counts[pixel.a];
    }
  }
  const auto miss = [&](int passing, int threshold) {
    return std::pair(std::abs(passing - wanted), std::abs(threshold - half_alpha));
  };
  int best = UINT8_MAX;
  int passing = counts[best];
  auto least = miss(passing, best);
  for (int threshold = UINT8_MAX - 1; threshold > 0; --threshold) {
    passing += counts[threshold];
    if (miss(passing, threshold) < least) {
      least = miss(passing, threshold);
      best = threshold;
    }
  }
  return best;
}

/// Takes `threshold` to one half, and keeps 0 and 255.
std::array<std::uint8_t, UINT8_MAX + 1> alpha_curve(int threshold) {
  std::array<std::uint8_t, UINT8_MAX + 1> curve{};
  for (int alpha = 0; alpha < UINT8_MAX; ++alpha) {
    curve[alpha] = static_cast<std::uint8_t>(
        alpha < threshold
            ? alpha * half_alpha / threshold
            : half_alpha + (alpha - threshold) * (UINT8_MAX - half_alpha) / (UINT8_MAX - threshold));
  }
  curve.back() = UINT8_MAX;
  return curve;
}

}  // namespace

Status Atlas::prepare(const ImpostorPlan& plan, bool doubled, unsigned workers) {
  plan_ = plan;
  first_tile_ = doubled ? 0 : 1;
  levels_ = {};
  std::size_t total = 0;
  for (int map = 0; map < impostor_map_count; ++map) {
    for (int level = 0; plan.has(static_cast<ImpostorMap>(map)) && level < plan.levels; ++level) {
      const ImageView& image = levels_[map][level] = {nullptr, plan.width() >> level, plan.height() >> level};
      total += static_cast<std::size_t>(image.width) * image.height;
    }
  }
  HARIKO_GROW(pixels_.resize(total));
  const Color* next = pixels_.data();
  for (auto& chain : levels_) {
    for (ImageView& image : chain) {
      image.pixels = next;
      next += static_cast<std::size_t>(image.width) * image.height;
    }
  }
  while (benches_.size() < std::max(workers, 1U)) {
    Bench bench{.nearest = Buffer<std::int32_t>(allocator_)};
    std::generate(bench.tiles.begin(), bench.tiles.end(), [&] { return Tile(allocator_); });
    HARIKO_GROW(benches_.push(std::move(bench)));
  }
  for (Bench& bench : benches_) {
    HARIKO_GROW(bench.nearest.resize(static_cast<std::size_t>(padded_stride(plan.tile)) * plan.tile));
    for (int i = first_tile_; i <= plan.levels; ++i) {
      HARIKO_GROW(bench.tiles[i].resize(plan, 2 * plan.tile >> i));
    }
  }
  return {};
}

void Atlas::place(int view, unsigned worker, bool dilate) {
  Bench& bench = benches_[worker];
  Tile* const levels = &bench.tiles[1];
  if (first_tile_ == 0) {
    halve_tile(bench.tiles[0], levels[0]);
  }
  if (dilate) {
    dilate_tile(levels[0], bench.nearest.data());
  }
  copy_out(levels[0], view, 0, half_alpha);
  double passing = plan_.levels > 1 ? count_passing(levels[0]) : 0;
  for (int level = 1; level < plan_.levels; ++level) {
    halve_tile(levels[level - 1], levels[level]);
    passing /= 4;
    copy_out(levels[level], view, level, matching_threshold(levels[level], passing));
  }
}

void Atlas::copy_out(const Tile& tile, int view, int level, int alpha_threshold) {
  const int left = view % plan_.grid.columns * tile.size;
  const int top = view / plan_.grid.columns * tile.size;
  const auto curve = alpha_curve(alpha_threshold);
  for (int map = 0; map < impostor_map_count; ++map) {
    for (int y = 0; tile.maps[map] != nullptr && y < tile.size; ++y) {
      const std::span out(pixels_.data() + (levels_[map][level].row(top + y) - pixels_.data()) + left,
                          tile.size);
      std::copy_n(tile.view(map).row(y), out.size(), out.data());
      if (map == albedo && alpha_threshold != half_alpha) {
        for (Color& pixel : out) {
          pixel.a = curve[pixel.a];
        }
      }
    }
  }
}

ImpostorPage Atlas::page() const {
  ImpostorPage page;
  for (int map = 0; map < impostor_map_count; ++map) {
    page.maps[map] = std::span(levels_[map]).first(levels_[map][0].empty() ? 0 : plan_.levels);
  }
  return page;
}

}  // namespace hariko::impostor
