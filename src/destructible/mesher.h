// Makes each changed cell's triangles, fringe and edge strip.
#pragma once

#include "destructible/boundary.h"
#include "destructible/pages.h"
#include "destructible/settings.h"
#include "polygon/triangulator.h"

namespace hariko::cells {

/// A cell's mesh depends only on the solid, never on the edits that led to it.
class Mesher {
 public:
  Mesher(const CellTree& tree, const Settings& settings, const Allocator* allocator);

  /// Stages the changes that the tree's journal calls for. `strip` is left alone when there is none.
  Status stage_edit(Pages& fill, Pages& strip);

  /// These append one leaf's mesh to the staged vertices and indices.
  Status write_fill(std::uint32_t id, Pages& pages);
  Status write_strip(std::uint32_t id, Pages& pages);

 private:
  Status list_cells();
  Status list_neighbours(Region changed, Region other, const Cell& cell);
  template <class Write>
  Status stage(Pages& pages, Write write);
  Vertex vertex_at(Vec2 position) const {
    return {position, settings_.options.color, narrowed(uv_(widened(position)))};
  }
  Status write_fringe(std::uint32_t id, std::size_t first_vertex, Pages& pages) const;

  const CellTree& tree_;
  const Settings& settings_;
  /// From a vertex's position to its UV.
  Affine uv_;
  Triangulator triangulator_;
  Buffer<std::uint32_t> cells_;
};

}  // namespace hariko::cells
