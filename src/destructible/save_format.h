// What saving and loading share of the format that docs/formats.md describes.
#pragma once

#include <array>

#include "destructible/archive.h"
#include "destructible/settings.h"

namespace hariko::cells {

inline constexpr std::array<char, 4> save_signature = {'H', 'R', 'K', 'D'};
inline constexpr std::uint32_t save_version = 1;
/// Stands where a halved cell has its axis.
inline constexpr std::uint8_t leaf_mark = 2;

template <class Archive>
void transfer(Archive& archive, Settings& settings) {
  DestructibleOptions& options = settings.options;
  MeshFormat& format = options.format;
  archive(settings.grid.origin, settings.grid.step, *options.bounds, *options.uv, options.color);
  archive(format.index_width, format.max_page_vertices, format.clockwise, format.flip_v,
          options.page_vertices);
  archive(options.fringe, options.strip.inside, options.strip.outside, options.strip.repeat_length,
          options.strip.cuts_only);
  archive(options.track_islands, options.dust_area);
}

}  // namespace hariko::cells
