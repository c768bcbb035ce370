// Appends to a Mesh, in the mesh's own format, whole or not at all.
#pragma once

#include <algorithm>
#include <cstring>

#include "core/runtime.h"
#include "hariko/paged_mesh.h"

namespace hariko {

/// A place in a mesh, between two writes.
struct MeshMark {
  std::size_t vertex = 0;
  std::size_t index_byte = 0;
  std::size_t page = 0;
};

/// Twice the signed area. Doubles hold a product of floats, so the sign can be trusted.
inline double doubled_area(Vec2 a, Vec2 b, Vec2 c) {
  return cross(widened(b) - widened(a), widened(c) - widened(a));
}

/// Callers think in counter-clockwise triangles with V up. Every write needs a `reserve` before it,
/// and vertex ids count from the start of the current page. The mesh gains nothing until `commit`.
class MeshWriter {
 public:
  /// Kernels may store this much past what they reserved.
  static constexpr std::size_t overrun_vertices = 32;
  static constexpr std::size_t overrun_index_bytes = 512;

  explicit MeshWriter(Mesh& mesh) : mesh_(mesh), format_(mesh.format_), committed_(end_of(mesh)) { locate(); }
  MeshWriter(const MeshWriter&) = delete;
  MeshWriter& operator=(const MeshWriter&) = delete;
  ~MeshWriter() { truncate(mesh_, committed_); }

  const MeshFormat& format() const { return format_; }
  std::size_t index_size() const { return static_cast<std::size_t>(format_.index_width); }
  float v(float upward) const { return format_.flip_v ? 1 - upward : upward; }

  bool has_room(std::size_t vertices, std::size_t indices) const {
    return next_id_ + vertices <= id_limit_ &&
           static_cast<std::ptrdiff_t>(indices * index_size() + overrun_index_bytes) <= index_stop_ - index_;
  }
  /// Makes room in one page. If that takes a new page, it starts with a copy of the last `carried`
  /// vertices, so that a strip can go on from them.
  Status reserve(std::size_t vertices, std::size_t indices, std::size_t carried = 0) {
    return has_room(vertices, indices) ? Status{} : make_room(vertices, indices, carried);
  }
  std::size_t page_limit() const {
    constexpr std::uint32_t most_16 = 0xffff;
    if (format_.index_width == IndexWidth::bits32) {
      return 0xffffffff;
    }
    return format_.max_page_vertices < most_16 ? format_.max_page_vertices : most_16;
  }

  std::uint32_t next_id() const { return static_cast<std::uint32_t>(next_id_); }
  Vertex* next_vertex() const { return page_ + next_id_; }
  std::uint8_t* next_index() const { return index_; }
  void wrote_vertices(std::size_t count) { next_id_ += count; }
  void wrote_indices(std::size_t count) { index_ += count * index_size(); }
  Vertex& vertex(std::uint32_t id) const { return page_[id]; }

  std::uint32_t add_vertex(Vec2 position, Color color, Vec2 uv) {
    const std::uint32_t id = next_id();
    *next_vertex() = {position, color, {uv.x, v(uv.y)}};
    ++next_id_;
    return id;
  }

  void add_triangle(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    add_indices(a, format().clockwise ? c : b, format().clockwise ? b : c);
  }

  double doubled_area(std::uint32_t a, std::uint32_t b, std::uint32_t c) const {
    return hariko::doubled_area(vertex(a).position, vertex(b).position, vertex(c).position);
  }

  /// Leaves out a triangle that is flipped or has no area.
  void add_triangle_if_upright(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    if (doubled_area(a, b, c) > 0) {
      add_triangle(a, b, c);
    }
  }

  /// In the order given, whatever the format's winding.
  void add_indices(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    std::uint8_t* out = next_index();
    wrote_indices(3);
    if (format().index_width == IndexWidth::bits16) {
      store<std::uint16_t>(out, a, b, c);
    } else {
      store<std::uint32_t>(out, a, b, c);
    }
  }

  MeshMark mark() const {
    return {static_cast<std::size_t>(next_vertex() - mesh_.vertices_.data()),
            static_cast<std::size_t>(index_ - mesh_.index_bytes_.data()), mesh_.later_pages_.size()};
  }
  /// Of the whole mesh.
  std::size_t triangle_count() const { return mark().index_byte / index_size() / 3; }
  /// Collapses every flipped triangle written since `from` to a point, and tells whether there was one.
  bool collapse_flipped(const MeshMark& from);
  /// Forgets what was written after `from`, which is not before the last `commit`.
  void take_back(const MeshMark& from) {
    truncate(mesh_, from);
    locate();
  }
  void commit() { committed_ = mark(); }

  static MeshMark end_of(const Mesh& mesh) {
    return {mesh.vertices_.size(), mesh.index_bytes_.size(), mesh.later_pages_.size()};
  }
  static void truncate(Mesh& mesh, const MeshMark& to) {
    mesh.vertices_.truncate(to.vertex);
    mesh.index_bytes_.truncate(to.index_byte);
    mesh.later_pages_.truncate(to.page);
  }
  /// Collapses the triangles between two marks to points.
  static void erase(Mesh& mesh, const MeshMark& from, const MeshMark& to);
  /// The part of `page` that lies between two marks.
  static MeshChange between(const Mesh& mesh, std::size_t page, const MeshMark& from, const MeshMark& to);

 private:
  template <class Index>
  static void store(std::uint8_t* out, std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    auto* indices = reinterpret_cast<Index*>(out);
    indices[0] = static_cast<Index>(a);
    indices[1] = static_cast<Index>(b);
    indices[2] = static_cast<Index>(c);
  }

  /// Moves to the end of the mesh.
  void locate() {
    const std::size_t first = mesh_.page_start(mesh_.later_pages_.size()).vertex;
    const std::size_t held = mesh_.vertices_.capacity() - first;
    page_ = mesh_.vertices_.data() + first;
    next_id_ = mesh_.vertices_.size() - first;
    id_limit_ = held < overrun_vertices ? 0 : std::min(held - overrun_vertices, page_limit());
    index_ = mesh_.index_bytes_.end();
    index_stop_ = mesh_.index_bytes_.data() + mesh_.index_bytes_.capacity();
  }
  Status make_room(std::size_t vertices, std::size_t indices, std::size_t carried);

  Mesh& mesh_;
  MeshFormat format_;
  MeshMark committed_;
  Vertex* page_ = nullptr;
  std::size_t next_id_ = 0;
  std::size_t id_limit_ = 0;
  std::uint8_t* index_ = nullptr;
  std::uint8_t* index_stop_ = nullptr;
};

}  // namespace hariko
