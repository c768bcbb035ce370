// Writes the triangles that no pattern of links gives.
#pragma once

#include "core/mesh_writer.h"

namespace hariko::stroke {

/// Keeps the writer's place to itself until it is destroyed, and so must not outlive a `reserve`.
class Triangles {
 public:
  explicit Triangles(MeshWriter& writer)
      : writer_(writer),
        vertices_(&writer.vertex(0)),
        out_(writer.next_index()),
        second_(writer.format().clockwise ? 2 : 1),
        narrow_(writer.format().index_width == IndexWidth::bits16) {}
  Triangles(const Triangles&) = delete;
  Triangles& operator=(const Triangles&) = delete;
  ~Triangles() { writer_.wrote_indices(count_); }

  std::size_t count() const { return count_ / 3; }

  void add(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    narrow_ ? store<std::uint16_t>(a, b, c) : store<std::uint32_t>(a, b, c);
    count_ += 3;
  }

  /// Leaves out a triangle that is flipped, or so thin that rounding hides whether it is.
  void add_if_upright(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    const Vec2 first = vertices_[b].position - vertices_[a].position;
    const Vec2 second = vertices_[c].position - vertices_[a].position;
    const float against = first.y * second.x;
    if (first.x * second.y > against + std::abs(against) * 0x1p-20F) {
      add(a, b, c);
    }
  }

 private:
  template <class Index>
  void store(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    Index* out = reinterpret_cast<Index*>(out_) + count_;
    out[0] = static_cast<Index>(a);
    out[second_] = static_cast<Index>(b);
    out[3 - second_] = static_cast<Index>(c);
  }

  MeshWriter& writer_;
  const Vertex* vertices_;
  std::uint8_t* out_;
  std::size_t count_ = 0;
  std::size_t second_;
  bool narrow_;
};

}  // namespace hariko::stroke
