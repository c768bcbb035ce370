#include "frame/link.h"

#include "polygon/ribs.h"

namespace hariko::frame {

void add_quad(const std::array<std::uint32_t, 4>& corners, bool core, MeshWriter& writer) {
  const auto [a, b, c, d] = corners;
  const auto add = [&](std::uint32_t first, std::uint32_t second, std::uint32_t third, double area) {
    if (area > 0 || (core && area < 0)) {
      writer.add_triangle(first, area > 0 ? second : third, area > 0 ? third : second);
    }
  };
  const double abc = writer.doubled_area(a, b, c);
  const double acd = writer.doubled_area(a, c, d);
  if (abc > 0 && acd > 0) {
    writer.add_triangle(a, b, c);
    writer.add_triangle(a, c, d);
    return;
  }
  const double bcd = writer.doubled_area(b, c, d);
  const double bda = writer.doubled_area(b, d, a);
  if (const double worst = std::min(abc, acd); worst < 0 && std::min(bcd, bda) > worst) {
    add(b, c, d, bcd);
    add(b, d, a, bda);
  } else {
    add(a, b, c, abc);
    add(a, c, d, acd);
  }
}

void add_end(std::uint32_t rib, bool at_end, bool reversed, MeshWriter& writer) {
  const auto ids = fringe::end_fringe(rib, at_end != reversed);
  add_quad({ids[0], ids[1], ids[2], ids[5]}, false, writer);
}

void add_link(std::uint32_t from, std::uint32_t to, std::uint32_t rib_size, bool reversed,
              MeshWriter& writer) {
  for (std::uint32_t strip = 0; strip + 1 < rib_size; ++strip) {
    const std::uint32_t left = strip + (reversed ? 1 : 0);
    const std::uint32_t right = strip + (reversed ? 0 : 1);
    add_quad({from + right, to + right, to + left, from + left}, strip == rib_size / 2 - 1, writer);
  }
}

}  // namespace hariko::frame
