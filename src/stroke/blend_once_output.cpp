// Writing the pieces that are left as a mesh with no T-junctions.
#include <algorithm>

#include "polygon/ribs.h"
#include "stroke/blend_once.h"

namespace hariko::stroke {
namespace {

/// A corner within this many tolerances of an edge is on it.
constexpr double edge_tolerances = 8;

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
    return static_cast<std::uint8_t>(
        std::floor(mix(from[0].color.*of, from[1].color.*of, from[2].color.*of) + 0.5));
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
  std::uint64_t bits = 0;
  std::memcpy(&bits, &added.position, sizeof bits);
  std::uint32_t& id = recent_[bits * 0x9e3779b97f4a7c15 >> 56];
  const Vertex stored = {added.position, added.color, {added.uv.x, writer.v(added.uv.y)}};
  if (id >= writer.next_id() || writer.vertex(id) != stored) {
    id = writer.add_vertex(added.position, added.color, added.uv);
  }
  return id;
}

Status BlendOnce::find_neighbouring_corners(std::uint32_t triangle) {
  neighbouring_corners_.clear();
  HARIKO_TRY(find_near(boxes_[triangle], shares_.size()));
  const Corners mine = corners_of(triangle);
  const std::array<HalfPlane, 3> sides = {left_of(mine[0], mine[1]), left_of(mine[1], mine[2]),
                                          left_of(mine[2], mine[0])};
  const double least = -edge_tolerances * tolerance_at(triangle);
  const auto gather = [&](std::span<const Point> corners) {
    if (!neighbouring_corners_.reserve_more(corners.size())) {
      return false;
    }
    for (const Point p : corners) {
      if (std::min({sides[0](p), sides[1](p), sides[2](p)}) >= least) {
        neighbouring_corners_.push_reserved(p);
      }
    }
    return true;
  };
  for (const std::uint32_t other : near_) {
    const Share& share = shares_[other];
    HARIKO_GROW(!share.whole || gather(corners_of(other)));
    for (std::uint32_t i = 0; i < share.count; ++i) {
      HARIKO_GROW(gather(pieces_[share.first + i]));
    }
  }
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
    for (const Point p : neighbouring_corners_) {
      if (std::abs(cross(edge, p - from)) <= margin && along(p) > margin &&
          along(p) < dot(edge, edge) - margin) {
        HARIKO_GROW(outline_.push(p));
      }
    }
    std::sort(outline_.begin() + first, outline_.end(), [&](Point a, Point b) {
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
  while (outline_.size() >= 3) {
    const std::size_t count = outline_.size();
    const std::size_t ear = next_ear(outline_.span(), tolerance);
    if (ear == count) {
      break;
    }
    HARIKO_TRY(writer.reserve(3, 3));
    std::array<std::uint32_t, 3> ids{};
    for (std::size_t i = 0; i < 3; ++i) {
      const Point p = outline_[(ear + count - 1 + i) % count];
      const std::size_t corner = std::find(corners.begin(), corners.end(), p) - corners.begin();
      ids[i] = add_welded(corner < 3 ? source[corner] : interpolate(source, corners, p), writer);
    }
    writer.add_triangle_if_upright(ids[0], ids[1], ids[2]);
    erase_at(outline_, ear);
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
  HARIKO_TRY(find_neighbouring_corners(triangle));
  HARIKO_TRY(load_pieces(triangle));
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
