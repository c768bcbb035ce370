// The 2D meshes that frames, strokes, sprites and destructibles lend to an engine.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "hariko/vector.h"

namespace hariko {

/// 20 bytes, in the only order that Unity accepts in one stream. The UV origin is bottom left.
struct Vertex {
  Vec2 position;
  Color color;
  Vec2 uv;

  friend constexpr bool operator==(const Vertex&, const Vertex&) = default;
};

/// The value is the size of one index in bytes.
enum class IndexWidth : std::uint8_t { bits16 = 2, bits32 = 4 };

/// Three indices a triangle.
struct IndexView {
  const void* data = nullptr;
  std::size_t count = 0;
  IndexWidth width = IndexWidth::bits16;

  std::size_t size() const { return count; }
  std::size_t size_bytes() const { return count * static_cast<std::size_t>(width); }
  std::uint32_t operator[](std::size_t i) const {
    return width == IndexWidth::bits16 ? static_cast<const std::uint16_t*>(data)[i]
                                       : static_cast<const std::uint32_t*>(data)[i];
  }
};

/// One draw's worth of triangles, valid until its owner next changes.
struct MeshPage {
  /// Stays the same for as long as the page exists.
  std::uint32_t id = 0;
  std::span<const Vertex> vertices;
  IndexView indices;
};

/// How an engine wants its meshes.
struct MeshFormat {
  IndexWidth index_width = IndexWidth::bits16;
  /// With 16-bit indices, a mesh that would pass this many vertices is split into pages.
  std::uint32_t max_page_vertices = 64999;
  /// Triangles are counter-clockwise unless this is set.
  bool clockwise = false;
  /// Puts the UV origin at the top left.
  bool flip_v = false;
};

/// The elements from `begin` up to, but not including, `end`.
struct DirtyRange {
  std::size_t begin = 0;
  std::size_t end = 0;

  bool empty() const { return begin >= end; }
};

}  // namespace hariko
