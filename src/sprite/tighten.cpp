#include "sprite/tighten.h"

#include "polygon/grid.h"

namespace hariko::sprite {
namespace {

/// In pixels. Less than the outline starts with, and more than rounding takes.
constexpr double margin = (clearance - 2.0) / steps_per_pixel;
constexpr double finest_move = 1.0 / 8;
constexpr int most_sweeps = 6;
/// How far each end of an edge moves outwards. The last four turn it about a point that it rests on.
constexpr std::array<Point, 7> moves = {
    {{-1, -1}, {-1, 0}, {0, -1}, {-1, 0.3}, {0.3, -1}, {-1, 0.7}, {0.7, -1}}};

bool touches(const Mask& mask, const std::array<Point, 4>& corners) {
  const auto [bottom, top] = std::minmax({corners[0].y, corners[1].y, corners[2].y, corners[3].y});
  std::array<double, 4> slopes{};
  for (std::size_t i = 0; i < 4; ++i) {
    const Point side = corners[(i + 1) % 4] - corners[i];
    slopes[i] = side.y == 0 ? 0 : side.x / side.y;
  }
  const int last_row = std::min(static_cast<int>(top + margin), mask.height() - 1);
  for (int y = static_cast<int>(bottom - margin); y <= last_row; ++y) {
    double left = max_image_side;
    double right = -1;
    for (std::size_t i = 0; i < 4; ++i) {
      const Point from = corners[i];
      const double to_y = corners[(i + 1) % 4].y;
      const double low = std::max(std::min(from.y, to_y), y - margin);
      const double high = std::min(std::max(from.y, to_y), y + 1 + margin);
      if (low <= high) {
        const double low_x = from.x + (low - from.y) * slopes[i];
        const double high_x = from.x + (high - from.y) * slopes[i];
        left = std::min({left, low_x, high_x});
        right = std::max({right, low_x, high_x});
      }
    }
    if (left <= right &&
        mask.any_in_row(y, static_cast<int>(left - margin), static_cast<int>(right + margin))) {
      return true;
    }
  }
  return false;
}

/// Tries each move on the edge from `b` to `c`, and tells whether one was made.
bool move_edge(Point a, Point& b, Point& c, Point d, double size, const Mask& mask) {
  const Point along = c - b;
  const double span = length(along);
  // How far the neighbours' far ends lie inside the edge's line.
  const double a_depth = cross(along, a - b) / span;
  const double d_depth = cross(along, d - c) / span;
  if (!(std::min(std::abs(a_depth), std::abs(d_depth)) > size)) {
    return false;
  }
  const Box bounds = {{}, mask.bounds().max.real() / steps_per_pixel};
  const auto doubled_area = [&](Point p, Point q) { return cross(p - a, q - a) + cross(q - a, d - a); };
  for (const Point move : moves) {
    const Point new_b = b + (b - a) * (move.x * size / a_depth);
    const Point new_c = c + (c - d) * (move.y * size / d_depth);
    if (doubled_area(new_b, new_c) < doubled_area(b, c) && dot(new_c - new_b, along) > 0 &&
        bounds.contains(new_b) && bounds.contains(new_c) && !touches(mask, {b, c, new_c, new_b})) {
      b = new_b;
      c = new_c;
      return true;
    }
  }
  return false;
}

void tighten_ring(std::span<Point> ring, double first_size, const Mask& mask,
                  std::span<std::uint8_t> restless) {
  const std::size_t count = ring.size();
  for (double size = first_size; size >= finest_move; size /= 2) {
    std::fill(restless.begin(), restless.end(), 1);
    for (int sweep = 0; sweep < most_sweeps; ++sweep) {
      for (std::size_t i = 0; i < count; ++i) {
        const std::size_t before = (i + count - 1) % count;
        const std::size_t after = (i + 1) % count;
        restless[i] = restless[i] != 0 &&
                              move_edge(ring[before], ring[i], ring[after], ring[(i + 2) % count], size, mask)
                          ? 1
                          : 0;
        restless[before] |= restless[i];
        restless[after] |= restless[i];
      }
    }
  }
}

}  // namespace

Status tighten(exact::Region region, const Mask& mask, Buffer<exact::Edge>& out) {
  Buffer<Point> ring(out.allocator());
  Buffer<std::uint8_t> restless(out.allocator());
  Buffer<exact::GridPoint> rounded(out.allocator());
  out.clear();
  for (std::uint32_t begin = 0; begin < region.size();) {
    const exact::Region edges = region.subspan(begin, exact::ring_end(region, begin) - begin);
    HARIKO_GROW(ring.resize(edges.size()) && restless.resize(edges.size()) && rounded.resize(edges.size()));
    double perimeter = 0;
    for (std::size_t i = 0; i < edges.size(); ++i) {
      ring[i] = edges[i].from.real() / steps_per_pixel;
      perimeter += length((edges[i].to - edges[i].from).real()) / steps_per_pixel;
    }
    tighten_ring(ring.span(), perimeter / static_cast<double>(8 * edges.size()), mask, restless.span());
    std::transform(ring.begin(), ring.end(), rounded.begin(),
                   [](Point p) { return exact::Grid::nearest(p * steps_per_pixel); });
    HARIKO_GROW(exact::append_ring(rounded.span(), out));
    begin += edges.size();
  }
  return {};
}

}  // namespace hariko::sprite
