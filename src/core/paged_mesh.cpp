#include "hariko/paged_mesh.h"

#include "core/mesh_writer.h"

namespace hariko {

MeshPage Mesh::page(std::size_t index) const {
  if (index >= page_count()) {
    return {};
  }
  const PageStart start = page_start(index);
  const PageStart stop =
      index < later_pages_.size() ? later_pages_[index] : PageStart{vertices_.size(), index_bytes_.size()};
  return {static_cast<std::uint32_t>(index),
          {vertices_.data() + start.vertex, stop.vertex - start.vertex},
          {index_bytes_.data() + start.index_byte, (stop.index_byte - start.index_byte) / index_size(),
           format_.index_width}};
}

void Mesh::clear() {
  vertices_.clear();
  index_bytes_.clear();
  later_pages_.clear();
}

Status Mesh::append(const Mesh& other) {
  if (&other == this) {
    return invalid_input("a mesh cannot be appended to itself");
  }
  if (other.format_.clockwise != format_.clockwise || other.format_.flip_v != format_.flip_v) {
    return invalid_input("the meshes differ in winding or V direction");
  }
  MeshWriter writer(*this);
  for (const MeshPage source : other) {
    HARIKO_TRY(writer.reserve(source.vertices.size(), source.indices.size()));
    const std::uint32_t first = writer.next_id();
    std::uninitialized_copy(source.vertices.begin(), source.vertices.end(), writer.next_vertex());
    writer.wrote_vertices(source.vertices.size());
    for (std::size_t i = 0; i < source.indices.size(); i += 3) {
      writer.add_indices(first + source.indices[i], first + source.indices[i + 1],
                         first + source.indices[i + 2]);
    }
  }
  writer.commit();
  return {};
}

}  // namespace hariko
