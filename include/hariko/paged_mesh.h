// The container that frames, strokes and traced sprites are drawn into, so that they batch together.
#pragma once

#include <cstddef>
#include <cstdint>

#include "hariko/buffer.h"
#include "hariko/mesh.h"
#include "hariko/status.h"

namespace hariko {

/// The part of one page to upload again.
struct MeshChange {
  std::uint32_t page = 0;
  DirtyRange vertices;
  DirtyRange indices;
};

/// Triangles in drawing order, split into pages as its format asks. It keeps its memory when it is
/// cleared, so refilling it every frame allocates nothing.
///
///     for (const MeshPage page : mesh) upload(page.id, page.vertices, page.indices);
class Mesh {
 public:
  struct Iterator {
    const Mesh* mesh;
    std::size_t index;

    MeshPage operator*() const { return mesh->page(index); }
    Iterator& operator++() {
      ++index;
      return *this;
    }
    friend bool operator==(const Iterator&, const Iterator&) = default;
  };

  Mesh() = default;
  /// A page limit of 512 vertices or more suits everything that hariko draws.
  explicit Mesh(const MeshFormat& format, const Allocator* allocator = nullptr)
      : format_(format), vertices_(allocator), index_bytes_(allocator), later_pages_(allocator) {}

  const MeshFormat& format() const { return format_; }
  std::size_t vertex_count() const { return vertices_.size(); }
  std::size_t triangle_count() const { return index_bytes_.size() / index_size() / 3; }
  /// Of the vertices and indices together.
  std::size_t size_bytes() const { return vertices_.size() * sizeof(Vertex) + index_bytes_.size(); }

  /// 0 for an empty mesh.
  std::size_t page_count() const { return vertices_.empty() ? 0 : later_pages_.size() + 1; }
  /// The page's id is `index`. Valid until the mesh next changes.
  MeshPage page(std::size_t index) const;
  Iterator begin() const { return {this, 0}; }
  Iterator end() const { return {this, page_count()}; }

  void clear();
  /// Copies another mesh's triangles. Fails unless it has this mesh's winding and V direction, and
  /// pages that fit in this mesh's.
  Status append(const Mesh& other);

 private:
  friend class MeshWriter;

  struct PageStart {
    std::size_t vertex = 0;
    std::size_t index_byte = 0;
  };

  std::size_t index_size() const { return static_cast<std::size_t>(format_.index_width); }
  PageStart page_start(std::size_t index) const { return index == 0 ? PageStart{} : later_pages_[index - 1]; }

  MeshFormat format_;
  Buffer<Vertex> vertices_;
  Buffer<std::uint8_t> index_bytes_;
  Buffer<PageStart> later_pages_;
};

}  // namespace hariko
