#include "io/flat_mesh.h"

namespace hariko::io {

void FlatMesh::append(const MeshPage& page) {
  const auto first = static_cast<std::uint32_t>(vertices.size());
  vertices.insert(vertices.end(), page.vertices.begin(), page.vertices.end());
  for (std::size_t i = 0; i < page.indices.size(); ++i) {
    indices.push_back(first + page.indices[i]);
  }
}

void FlatMesh::append(std::span<const MeshPage> pages) {
  for (const MeshPage& page : pages) {
    append(page);
  }
}

void FlatMesh::append(const Mesh& mesh) {
  for (const MeshPage page : mesh) {
    append(page);
  }
}

Box2<float> FlatMesh::bounds() const {
  if (vertices.empty()) {
    return {};
  }
  Box2<float> box = {vertices[0].position, vertices[0].position};
  for (const Vertex& vertex : vertices) {
    box.include(vertex.position);
  }
  return box;
}

}  // namespace hariko::io
