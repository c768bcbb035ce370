// Indexed triangles in the current context.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>

#include "gl/context.h"

namespace hariko::gl {

/// One field of an interleaved vertex.
struct Attribute {
  /// As in the shader's layout(location = N).
  unsigned location = 0;
  int components = 0;
  std::size_t offset = 0;
  /// Bytes that the shader reads as 0 to 1, in place of floats.
  bool is_bytes = false;
};

class Mesh {
 public:
  /// Has no vertices: for `draw_unindexed`, whose shader makes them from gl_VertexID.
  Mesh();

  template <class V>
  Mesh(std::span<const V> vertices, std::initializer_list<Attribute> layout,
       std::span<const std::uint32_t> indices)
      : Mesh() {
    vertices_ = upload_attributes(std::as_bytes(vertices), sizeof(V), layout, false);
    set_indices(indices);
    vertex_count_ = static_cast<int>(vertices.size());
  }

  /// Gives each instance of `draw` one element. It replaces those given before.
  template <class V>
  void set_instances(std::span<const V> instances, std::initializer_list<Attribute> layout) {
    instances_ = upload_attributes(std::as_bytes(instances), sizeof(V), layout, true);
  }

  void draw(int instances = 1) const;
  void draw_points() const;
  /// For each instance, a closed line through the vertices in their order.
  void draw_outlines(int instances) const;
  void draw_unindexed(int vertices) const;
  /// The edges of the triangles that the mesh was made with, as lines.
  void draw_edges(std::span<const std::uint32_t> indices) const;

 private:
  Handle upload_attributes(std::span<const std::byte> bytes, int stride,
                           std::initializer_list<Attribute> layout, bool per_instance) const;
  void set_indices(std::span<const std::uint32_t> indices);

  Handle array_;
  Handle vertices_;
  Handle instances_;
  Handle indices_;
  int vertex_count_ = 0;
  int index_count_ = 0;
};

}  // namespace hariko::gl
