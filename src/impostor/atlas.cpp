#include "impostor/atlas.h"

#include <algorithm>
#include <numeric>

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
      halve({from.view(map), srgb, from.view(albedo), map != albedo, to.maps[map], to.stride});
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

/// Rescales alpha so that `wanted` pixels pass a test at one half, or all that have any coverage if
/// those are fewer. This keeps foliage from dissolving (Castano, "Computing Alpha Mipmaps", 2010).
void match_coverage(Color* pixels, int size, std::ptrdiff_t stride, int wanted) {
  const auto each_pixel = [&](auto visit) {
    for (int y = 0; y < size; ++y) {
      std::for_each_n(pixels + y * stride, size, visit);
    }
  };
  // How many reach each alpha.
  std::array<int, UINT8_MAX + 2> reaching{};
  each_pixel([&](Color pixel) { ++reaching[pixel.a]; });
  std::partial_sum(reaching.rbegin(), reaching.rend(), reaching.rbegin());
  int threshold = half_alpha;
  while (threshold > 1 && reaching[threshold] < wanted) {
    --threshold;
  }
  while (threshold < UINT8_MAX && reaching[threshold] > wanted && reaching[threshold + 1] >= wanted) {
    ++threshold;
  }
  // Of the pixels that tie at the threshold, an evenly spread few fall just short.
  const int tied = reaching[threshold] - reaching[threshold + 1];
  const int surplus = threshold < UINT8_MAX ? reaching[threshold] - wanted : 0;
  const auto curve = alpha_curve(threshold);
  int owed = 0;
  each_pixel([&](Color& pixel) {
    const bool falls_short = pixel.a == threshold && (owed += surplus) >= tied;
    owed -= falls_short ? tied : 0;
    pixel.a = falls_short ? half_alpha - 1 : curve[pixel.a];
  });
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
  copy_out(levels[0], view, 0);
  double passing = plan_.levels > 1 ? count_passing(levels[0]) : 0;
  // Each view rounds its few pixels differently, so that the atlas as a whole has no bias.
  constexpr double golden_ratio = 1.618033988749895;
  const double rounding = view * golden_ratio - std::floor(view * golden_ratio);
  for (int level = 1; level < plan_.levels; ++level) {
    halve_tile(levels[level - 1], levels[level]);
    copy_out(levels[level], view, level);
    passing /= 4;
    match_coverage(corner_of(albedo, view, level), levels[level].size, plan_.width() >> level,
                   static_cast<int>(passing + rounding));
  }
}

Color* Atlas::corner_of(int map, int view, int level) {
  const int size = plan_.tile >> level;
  const Color* row = levels_[map][level].row(view / plan_.grid.columns * size);
  return pixels_.data() + (row - pixels_.data()) + view % plan_.grid.columns * size;
}

void Atlas::copy_out(const Tile& tile, int view, int level) {
  for (int map = 0; map < impostor_map_count; ++map) {
    if (tile.maps[map] != nullptr) {
      Color* const corner = corner_of(map, view, level);
      for (int y = 0; y < tile.size; ++y) {
        std::copy_n(tile.view(map).row(y), tile.size, corner + y * (plan_.width() >> level));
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
