// Appends a finished region to a mesh.
#pragma once

#include "core/mesh_writer.h"
#include "polygon/triangulator.h"

namespace hariko::exact {

/// `vertex_at(i)` gives the vertex at the start of edge `i`. A region too large for one page is
/// written a triangle at a time.
template <class VertexAt>
Status write_region(Region region, Triangulator& triangulator, VertexAt vertex_at, MeshWriter& writer) {
  if (region.empty()) {
    return {};
  }
  HARIKO_TRY(triangulator.run(region));
  const std::span<const std::uint32_t> indices = triangulator.indices();
  const auto add = [&](std::uint32_t i) {
    const Vertex vertex = vertex_at(i);
    return writer.add_vertex(vertex.position, vertex.color, vertex.uv);
  };
  const bool shared = region.size() <= writer.page_limit();
  HARIKO_TRY(shared ? writer.reserve(region.size(), indices.size()) : Status{});
  const std::uint32_t first = writer.next_id();
  for (std::uint32_t i = 0; shared && i < region.size(); ++i) {
    add(i);
  }
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    HARIKO_TRY(shared ? Status{} : writer.reserve(3, 3));
    std::array<std::uint32_t, 3> ids{};
    for (std::size_t corner = 0; corner < 3; ++corner) {
      ids[corner] = shared ? first + indices[i + corner] : add(indices[i + corner]);
    }
    writer.add_triangle_if_upright(ids[0], ids[1], ids[2]);
  }
  return {};
}

}  // namespace hariko::exact
