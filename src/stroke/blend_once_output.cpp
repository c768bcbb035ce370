// Writing the pieces that are left as a mesh with no T-junctions.
#include <algorithm>

#include "core/sort.h"
#include "polygon/ribs.h"
#include "stroke/blend_once.h"

namespace hariko::stroke {
namespace {

/// A corner within this many tolerances of an edge is on it.
constexpr double edge_tolerances = 8;
constexpr unsigned seen_bits = 6;

/// Its top bits are the best mixed.
std::uint64_t hash_of(Vec2 position) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, &position, sizeof bits);
  return bits * 0x9e3779b97f4a7c15;
}

/// Has no branch on `wanted`, which could not be predicted.
template <class Test>
[[nodiscard]] bool append_if(std::span<const Point> points, Buffer<Point>& out, Test wanted) {
  std::size_t size = out.size();
  if (!out.resize(size + points.size())) {
    return false;
  }
  Point* const data = out.data();
  for (const Point p : points) {
    data[size] = p;
    size += wanted(p) ? 1 : 0;
  }
  out.truncate(size);
  return true;
}

/// The vertex at `p` in the triangle `from`.
Vertex interpolate(const std::array<Vertex, 3>& from, const std::array<Point, 3>& corners, Point p) {
  const Point b = corners[1] - corners[0];
  const Point c = corners[2] - corners[0];
  const double to_b = std::clamp(cross(p - corners[0], c) / cross(b, c), 0.0, 1.0);
  const double to_c = std::clamp(cross(b, p - corners[0]) / cross(b, c), 0.0, 1 - to_b);
  const auto mix = [&](double at_a, double at_b, double at_c) {
    return at_a + (at_b - at_a) * to_b + (at_c - at_a) * to_c;
  };
  const auto channel = [&](std::uint8_t Color::* of) {
    const double raised = mix(from[0].color.*of, from[1].color.*of, from[2].color.*of) + 0.5;
    return static_cast<std::uint8_t>(raised);
  };
  return {narrowed(p),
          {channel(&Color::r), channel(&Color::g), channel(&Color::b), channel(&Color::a)},
          {static_cast<float>(mix(from[0].uv.x, from[1].uv.x, from[2].uv.x)),
           static_cast<float>(mix(from[0].uv.y, from[1].uv.y, from[2].uv.y))}};
}

template <class T>
void erase_at(Buffer<T>& values, std::size_t index) {
  std::copy(values.begin() + index + 1, values.end(), values.begin() + index);
  values.pop();
}

}  // namespace

std::uint32_t BlendOnce::add_welded(const Vertex& added, MeshWriter& writer) {
  std::uint32_t& id = recent_[hash_of(added.position) >> 56];
  const Vertex stored = {added.position, added.color, {added.uv.x, writer.v(added.uv.y)}};
  if (id >= writer.next_id() || writer.vertex(id) != stored) {
    id = writer.add_vertex(added.position, added.color, added.uv);
  }
  return id;
}

/// The corners in `area` of everything that shows, with repeats.
Status BlendOnce::find_corners_in(const Box& area) {
  HARIKO_TRY(find_near({narrowed(area.min), narrowed(area.max)}, shares_.size()));
  neighbouring_corners_.clear();
  const auto gather = [&](std::span<const Point> corners) {
    return append_if(corners, neighbouring_corners_, [area](Point p) {
      return std::min(std::min(p.x - area.min.x, area.max.x - p.x),
                      std::min(p.y - area.min.y, area.max.y - p.y)) >= 0;
    });
  };
  for (const std::uint32_t other : near_) {
    const Share& share = shares_[other];
    HARIKO_GROW(share.whole ? gather(corners_of(other)) : gather(pieces_.corners(share.first, share.count)));
  }
  return {};
}

/// The corners that could lie on an edge of the working pieces, which are the triangle's.
Status BlendOnce::find_neighbouring_corners(std::uint32_t triangle) {
  const double margin = edge_tolerances * tolerance_at(triangle);
  Box area = {working_[0][0], working_[0][0]};
  for (const Point p : working_.corners(0, working_.size())) {
    area.include(p);
  }
  const Point slack = {2 * margin, 2 * margin};
  HARIKO_TRY(find_corners_in({area.min - slack, area.max + slack}));

  const Corners mine = corners_of(triangle);
  const std::array<HalfPlane, 3> sides = {left_of(mine[0], mine[1]), left_of(mine[1], mine[2]),
                                          left_of(mine[2], mine[0])};
  // Many pieces share each corner. A repeat that this table forgets only costs time.
  std::array<Point, 1U << seen_bits> seen;
  seen.fill(area.min - slack * 2);
  keep_if(neighbouring_corners_, 0,
          [&](Point p) { return std::min({sides[0](p), sides[1](p), sides[2](p)}) >= -margin; });
  keep_if(neighbouring_corners_, 0, [&](Point p) {
    Point& last = seen[hash_of(narrowed(p)) >> (64 - seen_bits)];
    const bool fresh = std::abs(last.x - p.x) + std::abs(last.y - p.y) > 0;
    last = p;
    return fresh;
  });
  return {};
}

/// The piece's corners, with the neighbouring corners that lie on its edges.
Status BlendOnce::trace_outline(std::span<const Point> piece, double tolerance) {
  outline_.clear();
  for (std::size_t i = 0; i < piece.size(); ++i) {
    const Point from = piece[i];
    const Point edge = piece[i + 1 < piece.size() ? i + 1 : 0] - from;
    const double margin = tolerance * length(edge);
    const auto along = [&](Point p) { return dot(p - from, edge); };
    HARIKO_GROW(outline_.push(from));
    const std::size_t first = outline_.size();
    HARIKO_GROW(append_if(neighbouring_corners_.span(), outline_,
                          [=](Point p) { return std::abs(cross(edge, p - from)) <= margin; }));
    keep_if(outline_, first,
            [&](Point p) { return std::min(along(p) - margin, dot(edge, edge) - margin - along(p)) > 0; });
    sort_items(outline_.begin() + first, outline_.end(), [&](Point a, Point b) {
      return std::array{along(a), a.x, a.y} < std::array{along(b), b.x, b.y};
    });
    const auto coincide = [&](Point a, Point b) { return along(b) - along(a) <= margin; };
    outline_.truncate(std::unique(outline_.begin() + first, outline_.end(), coincide) - outline_.begin());
  }
  return {};
}

Status BlendOnce::write_outline(std::uint32_t triangle, MeshWriter& writer) {
  const std::array<Vertex, 3> source = {vertex(triangle, 0), vertex(triangle, 1), vertex(triangle, 2)};
  const Corners corners = corners_of(triangle);
  const double tolerance = tolerance_at(triangle);
  HARIKO_GROW(outline_vertices_.resize(outline_.size()));
  std::transform(outline_.begin(), outline_.end(), outline_vertices_.begin(), [&](Point p) {
    const std::size_t corner = std::find(corners.begin(), corners.end(), p) - corners.begin();
    return corner < 3 ? source[corner] : interpolate(source, corners, p);
  });
  while (outline_.size() >= 3) {
    const std::size_t count = outline_.size();
    const std::size_t ear = next_ear(outline_.span(), tolerance);
    if (ear == count) {
      break;
    }
    HARIKO_TRY(writer.reserve(3, 3));
    const std::uint32_t a = add_welded(outline_vertices_[(ear == 0 ? count : ear) - 1], writer);
    const std::uint32_t b = add_welded(outline_vertices_[ear], writer);
    const std::uint32_t c = add_welded(outline_vertices_[ear + 1 == count ? 0 : ear + 1], writer);
    writer.add_triangle_if_upright(a, b, c);
    erase_at(outline_, ear);
    erase_at(outline_vertices_, ear);
  }
  return {};
}

Status BlendOnce::write(std::uint32_t triangle, MeshWriter& writer) {
  const Share share = shares_[triangle];
  if (!share.shows()) {
    return {};
  }
  if (!share.near_cut) {
    HARIKO_TRY(writer.reserve(3, 3));
    const std::uint32_t a = add_welded(vertex(triangle, 0), writer);
    const std::uint32_t b = add_welded(vertex(triangle, 1), writer);
    writer.add_triangle(a, b, add_welded(vertex(triangle, 2), writer));
    return {};
  }
  HARIKO_TRY(load_pieces(triangle));
  HARIKO_TRY(find_neighbouring_corners(triangle));
  for (std::size_t i = 0; i < working_.size(); ++i) {
    HARIKO_TRY(trace_outline(working_[i], edge_tolerances * tolerance_at(triangle)));
    HARIKO_TRY(write_outline(triangle, writer));
  }
  return {};
}

Status BlendOnce::write_all(Mesh& mesh) {
  recent_.fill(0xffffffff);
  MeshWriter writer(mesh);
  for (std::uint32_t triangle = 0; triangle < shares_.size(); ++triangle) {
    HARIKO_TRY(write(triangle, writer));
  }
  writer.commit();
  return {};
}

}  // namespace hariko::stroke
