#include "frame/fill.h"

#include <algorithm>

namespace hariko::frame {

Status Fill::write(Buffer<Vec2>& outline, Color color, Vec2 uv, MeshWriter& writer) {
  outline.truncate(std::unique(outline.begin(), outline.end()) - outline.begin());
  HARIKO_TRY(writer.reserve(outline.size(), 3 * outline.size()));
  const std::uint32_t first = writer.next_id();
  for (const Vec2 point : outline) {
    writer.add_vertex(point, color, uv);
  }
  for (std::uint32_t id = first + 2; id < writer.next_id(); ++id) {
    writer.add_triangle_if_upright(first, id - 1, id);
    writer.add_triangle_if_upright(first, id, id - 1);
  }
  return {};
}

}  // namespace hariko::frame
