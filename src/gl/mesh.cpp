#include "gl/mesh.h"

#include <epoxy/gl.h>

#include <vector>

namespace hariko::gl {
namespace {

Handle bind_new_buffer(GLenum kind, std::span<const std::byte> bytes) {
  GLuint name = 0;
  glGenBuffers(1, &name);
  glBindBuffer(kind, name);
  glBufferData(kind, static_cast<GLsizeiptr>(bytes.size()), bytes.data(), GL_STATIC_DRAW);
  return {name, [](GLuint id) { glDeleteBuffers(1, &id); }};
}

}  // namespace

Mesh::Mesh() {
  GLuint name = 0;
  glGenVertexArrays(1, &name);
  array_ = Handle(name, [](GLuint id) { glDeleteVertexArrays(1, &id); });
}

Handle Mesh::upload_attributes(std::span<const std::byte> bytes, int stride,
                               std::initializer_list<Attribute> layout, bool per_instance) const {
  glBindVertexArray(array_.id());
  Handle buffer = bind_new_buffer(GL_ARRAY_BUFFER, bytes);
  for (const Attribute& attribute : layout) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes a buffer offset as a pointer.
    const auto* offset = reinterpret_cast<const void*>(attribute.offset);
    glEnableVertexAttribArray(attribute.location);
    glVertexAttribPointer(attribute.location, attribute.components,
                          attribute.is_bytes ? GL_UNSIGNED_BYTE : GL_FLOAT, attribute.is_bytes, stride,
                          offset);
    glVertexAttribDivisor(attribute.location, per_instance ? 1 : 0);
  }
  return buffer;
}

void Mesh::set_indices(std::span<const std::uint32_t> indices) {
  indices_ = bind_new_buffer(GL_ELEMENT_ARRAY_BUFFER, std::as_bytes(indices));
  index_count_ = static_cast<int>(indices.size());
}

void Mesh::draw(int instances) const {
  glBindVertexArray(array_.id());
  glDrawElementsInstanced(GL_TRIANGLES, index_count_, GL_UNSIGNED_INT, nullptr, instances);
}

void Mesh::draw_points() const {
  glBindVertexArray(array_.id());
  glDrawArrays(GL_POINTS, 0, vertex_count_);
}

void Mesh::draw_outlines(int instances) const {
  glBindVertexArray(array_.id());
  glDrawArraysInstanced(GL_LINE_LOOP, 0, vertex_count_, instances);
}

void Mesh::draw_unindexed(int vertices) const {
  glBindVertexArray(array_.id());
  glDrawArrays(GL_TRIANGLES, 0, vertices);
}

// OpenGL ES has no polygon mode.
void Mesh::draw_edges(std::span<const std::uint32_t> indices) const {
  std::vector<std::uint32_t> ends;
  ends.reserve(indices.size() * 2);
  for (std::size_t i = 0; i < indices.size(); ++i) {
    ends.push_back(indices[i]);
    ends.push_back(indices[i % 3 == 2 ? i - 2 : i + 1]);
  }
  glBindVertexArray(array_.id());
  const Handle lines = bind_new_buffer(GL_ELEMENT_ARRAY_BUFFER, std::as_bytes(std::span(ends)));
  glDrawElements(GL_LINES, static_cast<GLsizei>(ends.size()), GL_UNSIGNED_INT, nullptr);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_.id());
}

}  // namespace hariko::gl
