// What is fixed when a destructible is made.
#pragma once

#include "hariko/destructible.h"
#include "polygon/grid.h"

namespace hariko::cells {

/// `options.bounds` and `options.uv` are always set.
struct Settings {
  exact::Grid grid;
  DestructibleOptions options;

  bool has_strip() const { return options.strip.inside > 0 || options.strip.outside > 0; }
  double strip_repeat_steps() const { return options.strip.repeat_length * grid.steps_per_unit; }
  /// A cell's mesh takes at most five vertices an edge, and must fit in a page.
  std::uint32_t most_cell_edges() const { return std::min(4096U, options.format.max_page_vertices / 5); }
};

/// Also lowers `max_page_vertices` to what the indices can reach.
Status check_options(DestructibleOptions& options);

}  // namespace hariko::cells
