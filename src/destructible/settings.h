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
  /// A cell's mesh must fit in a page. With a fringe or strip, it takes up to five vertices an edge.
  std::uint32_t most_cell_edges() const {
    return options.format.max_page_vertices / (options.fringe > 0 || has_strip() ? 5 : 1);
  }
};

/// Also lowers `max_page_vertices` to what the indices can reach.
Status check_options(DestructibleOptions& options);

}  // namespace hariko::cells
