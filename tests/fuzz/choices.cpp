#include "fuzz/choices.h"

#include <bit>
#include <cstdio>
#include <cstdlib>
#include <span>

#include "core/mesh_writer.h"

namespace hariko::fuzz {

std::uint8_t Choices::below(unsigned count) {
  if (bytes_.empty()) {
    return 0;
  }
  const auto byte = static_cast<std::uint8_t>(bytes_.front());
  bytes_.remove_prefix(1);
  return byte % count;
}

double Choices::number() {
  const std::uint8_t kind = below(256);
  if (kind < 200) {
    return kind % 65;
  }
  if (kind < 255) {
    const double whole = below(65);
    return whole + std::ldexp(below(256) - 128, 200 - kind - 7);
  }
  return std::bit_cast<float>(std::array{below(256), below(256), below(256), below(256)});
}

void insist(bool holds, const char* promise) {
  if (!holds) {
    std::fprintf(stderr, "broken promise: %s\n", promise);
    std::abort();
  }
}

const hariko_allocator* limited_allocator() {
  static std::size_t held = 0;
  const auto allocate = [](void*, std::size_t bytes) -> void* {
    if (bytes > (std::size_t{16} << 20) - held) {
      return nullptr;
    }
    held += bytes;
    return std::malloc(bytes);
  };
  const auto release = [](void*, void* memory, std::size_t bytes) {
    held -= bytes;
    std::free(memory);
  };
  static const hariko_allocator allocator = {allocate, release, nullptr};
  return &allocator;
}

double checked_area(const hariko_page* pages, std::size_t count) {
  double area = 0;
  for (const hariko_page& page : std::span(pages, count)) {
    const IndexView indices = {page.indices, page.index_count, static_cast<IndexWidth>(page.index_width)};
    const auto corner = [&](std::size_t i) {
      insist(indices[i] < page.vertex_count, "indices are within their page");
      const hariko_vec2 position = page.vertices[indices[i]].position;
      return Vec2{position.x, position.y};
    };
    for (std::size_t i = 0; i < indices.size(); i += 3) {
      const double doubled = doubled_area(corner(i), corner(i + 1), corner(i + 2));
      insist(doubled >= 0 && std::isfinite(doubled), "triangles are finite and not flipped");
      area += doubled / 2;
    }
  }
  return area;
}

}  // namespace hariko::fuzz
