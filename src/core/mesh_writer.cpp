#include "core/mesh_writer.h"

#include <algorithm>

namespace hariko {
namespace {

template <class Index>
bool collapse_flipped_in(const Vertex* vertices, std::uint8_t* bytes, std::size_t size, double facing) {
  auto* indices = reinterpret_cast<Index*>(bytes);
  bool found = false;
  for (std::size_t i = 0; i < size / sizeof(Index); i += 3) {
    const double area = doubled_area(vertices[indices[i]].position, vertices[indices[i + 1]].position,
                                     vertices[indices[i + 2]].position);
    if (area * facing < 0) {
      indices[i + 1] = indices[i];
      indices[i + 2] = indices[i];
      found = true;
    }
  }
  return found;
}

}  // namespace

Status MeshWriter::make_room(std::size_t vertices, std::size_t indices, std::size_t carried) {
  const bool new_page = next_id_ + vertices > page_limit();
  if (new_page && vertices + carried > page_limit()) {
    return past_limit("the mesh format's page holds too few vertices");
  }
  // A buffer keeps only what its size covers when it grows.
  const MeshMark end = mark();
  truncate(mesh_, end);
  const bool grown = mesh_.vertices_.reserve_more(carried + vertices + overrun_vertices) &&
                     mesh_.index_bytes_.reserve_more(indices * index_size() + overrun_index_bytes) &&
                     (!new_page || mesh_.later_pages_.push({end.vertex, end.index_byte}));
  locate();
  HARIKO_GROW(grown);
  if (new_page) {
    std::uninitialized_copy(page_ - carried, page_, page_);
    next_id_ = carried;
  }
  return {};
}

bool MeshWriter::collapse_flipped(const MeshMark& from) {
  bool found = false;
  const std::size_t last_page = mesh_.later_pages_.size();
  const auto collapse = format().index_width == IndexWidth::bits16 ? collapse_flipped_in<std::uint16_t>
                                                                   : collapse_flipped_in<std::uint32_t>;
  for (std::size_t page = from.page; page <= last_page; ++page) {
    const Mesh::PageStart start = mesh_.page_start(page);
    const std::size_t begin = std::max(from.index_byte, start.index_byte);
    const std::size_t end = page == last_page ? mark().index_byte : mesh_.page_start(page + 1).index_byte;
    found |= collapse(mesh_.vertices_.data() + start.vertex, mesh_.index_bytes_.data() + begin, end - begin,
                      format().clockwise ? -1 : 1);
  }
  return found;
}

void MeshWriter::erase(Mesh& mesh, const MeshMark& from, const MeshMark& to) {
  std::fill(mesh.index_bytes_.data() + from.index_byte, mesh.index_bytes_.data() + to.index_byte, 0);
}

MeshChange MeshWriter::between(const Mesh& mesh, std::size_t page, const MeshMark& from, const MeshMark& to) {
  const Mesh::PageStart start = mesh.page_start(page);
  const Mesh::PageStart stop =
      page == to.page ? Mesh::PageStart{to.vertex, to.index_byte} : mesh.page_start(page + 1);
  const std::size_t first_byte = std::max(from.index_byte, start.index_byte) - start.index_byte;
  return {static_cast<std::uint32_t>(page),
          {std::max(from.vertex, start.vertex) - start.vertex, stop.vertex - start.vertex},
          {first_byte / mesh.index_size(), (stop.index_byte - start.index_byte) / mesh.index_size()}};
}

}  // namespace hariko
