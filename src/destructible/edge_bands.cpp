// The two bands that follow the boundary: the anti-aliasing fringe, and the textured strip.
#include "destructible/cutter.h"
#include "destructible/mesher.h"
#include "polygon/fringe.h"

namespace hariko::cells {
namespace {

/// Up to this slope, a turn of 24 degrees, a strip bends its texture round a corner. Past it, each
/// edge keeps its texture square, and they meet as a picture frame's sides do.
constexpr float gentle_slope = 0.2125F;

/// In grid steps. The line's direction is the same on both sides of a seam, and good for a tiny edge.
fringe::Edge<float> heading_of(const Edge& edge) {
  const Point direction = edge.direction.real();
  return {narrowed(direction / length(direction)), static_cast<float>(length((edge.to - edge.from).real()))};
}

struct Corner {
  fringe::Edge<float> in;
  fringe::Edge<float> out;

  fringe::Offset offset(double steps) const {
    return fringe::full_width_corner(in, out, static_cast<float>(steps));
  }
  float slope() const { return fringe::slope(in.direction, out.direction); }
  /// Whether the band at this offset leaves a wedge between the two edges' parts of it.
  bool opens(double steps) const { return slope() * steps < 0 && offset(steps).in != offset(steps).out; }
};

/// The corners at an edge's start and end.
std::array<Corner, 2> corners_of(const CellTree& tree, Cursor at) {
  const fringe::Edge<float> own = heading_of(edge_at(tree, at));
  return {{{heading_of(edge_at(tree, previous_on_boundary(tree, at))), own},
           {own, heading_of(edge_at(tree, next_on_boundary(tree, at)))}}};
}

/// Adds to one cell's staged mesh, for which room is reserved.
struct BandWriter {
  Pages& pages;
  std::size_t first_vertex;
  bool clockwise;

  std::uint32_t add(const Vertex& vertex) const {
    pages.staged_vertices().push_reserved(vertex);
    return static_cast<std::uint32_t>(pages.staged_vertices().size() - 1 - first_vertex);
  }

  double area(std::uint32_t a, std::uint32_t b, std::uint32_t c) const {
    const auto position = [&](std::uint32_t index) {
      return widened(pages.staged_vertices()[first_vertex + index].position);
    };
    return cross(position(b) - position(a), position(c) - position(a));
  }

  /// Leaves out a triangle that has rounded to nothing.
  void triangle(std::uint32_t a, std::uint32_t b, std::uint32_t c) const {
    if (area(a, b, c) > 0) {
      for (const std::uint32_t index : {a, clockwise ? c : b, clockwise ? b : c}) {
        pages.staged_indices().push_reserved(index);
      }
    }
  }

  void quad(std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) const {
    const bool through_a = area(a, b, c) > 0 && area(a, c, d) > 0;
    triangle(a, b, through_a ? c : d);
    triangle(through_a ? a : b, c, d);
  }
};

}  // namespace

Status Mesher::write_fringe(std::uint32_t id, std::size_t first_vertex, Pages& pages) const {
  const Region region = tree_[id].region();
  HARIKO_GROW(pages.staged_vertices().reserve_more(3 * region.size()) &&
              pages.staged_indices().reserve_more(9 * region.size()));
  const BandWriter band = {pages, first_vertex, settings_.options.format.clockwise};
  const Grid& grid = settings_.grid;
  const double reach = -settings_.options.fringe * grid.steps_per_unit;
  const auto add_rim = [&](GridPoint corner, Vec2 offset) {
    // The rim repeats the edge's texel: past it lies a neighbour in the atlas, or nothing.
    Vertex rim = vertex_at(grid.to_vertex(corner));
    rim.position = rim.position + offset * static_cast<float>(grid.step);
    rim.color.a = 0;
    return band.add(rim);
  };
  std::uint32_t shared_rim = none;
  for (std::uint32_t i = 0; i < region.size(); ++i) {
    const Edge& edge = region[i];
    if (edge.is(Edge::portal)) {
      shared_rim = none;
      continue;
    }
    const auto [start, end] = corners_of(tree_, {id, i});
    const fringe::Offset last = end.offset(reach);
    const std::uint32_t first_rim =
        shared_rim == none ? add_rim(edge.from, start.offset(reach).out) : shared_rim;
    const std::uint32_t last_rim = add_rim(edge.to, last.in);
    band.quad(i, first_rim, last_rim, next_in_ring(region, i));
    shared_rim = last.in == last.out ? last_rim : none;
    if (end.opens(reach)) {
      shared_rim = add_rim(edge.to, last.out);
      band.triangle(next_in_ring(region, i), last_rim, shared_rim);
    }
    shared_rim = edge.is(Edge::closes) ? none : shared_rim;
  }
  return {};
}

Status Mesher::write_strip(std::uint32_t id, Pages& pages) {
  const EdgeStrip& strip = settings_.options.strip;
  const Region region = tree_[id].region();
  HARIKO_GROW(pages.staged_vertices().reserve_more(5 * region.size()) &&
              pages.staged_indices().reserve_more(9 * region.size()));
  const BandWriter band = {pages, pages.staged_vertices().size(), settings_.options.format.clockwise};
  const Grid& grid = settings_.grid;
  const double inner = strip.inside * grid.steps_per_unit;
  const double outer = -strip.outside * grid.steps_per_unit;
  const float outer_v = settings_.options.format.flip_v ? 0 : 1;
  // U runs against the boundary, so that the texture is upright, not mirrored, on top of the ground.
  const double repeats_per_step = -1 / settings_.strip_repeat_steps();
  for (std::uint32_t i = 0; i < region.size(); ++i) {
    const Edge& edge = region[i];
    if (edge.is(Edge::portal) || (strip.cuts_only && !edge.is(Edge::fresh))) {
      continue;
    }
    const std::array<Corner, 2> corners = corners_of(tree_, {id, i});
    const Corner& start = corners[0];
    const Corner& end = corners[1];
    const double whole_repeats = std::floor(distance_along(edge, edge.to) * repeats_per_step);
    const auto add = [&](const Corner& corner, Vec2 offset, float v) {
      const GridPoint point = &corner == &start ? edge.from : edge.to;
      const float past_corner = std::abs(corner.slope()) > gentle_slope ? dot(offset, end.in.direction) : 0;
      const double u =
          (distance_along(edge, point) + past_corner * edge.stretch / Edge::unstretched) * repeats_per_step;
      return band.add({grid.to_vertex(point) + offset * static_cast<float>(grid.step),
                       settings_.options.color,
                       {static_cast<float>(u - whole_repeats), v}});
    };
    const std::uint32_t first_inner = add(start, start.offset(inner).out, 1 - outer_v);
    const std::uint32_t first_outer = add(start, start.offset(outer).out, outer_v);
    const std::uint32_t last_outer = add(end, end.offset(outer).in, outer_v);
    const std::uint32_t last_inner = add(end, end.offset(inner).in, 1 - outer_v);
    band.quad(first_inner, first_outer, last_outer, last_inner);
    if (end.opens(outer)) {
      band.triangle(last_inner, last_outer, add(end, end.offset(outer).out, outer_v));
    } else if (end.opens(inner)) {
      band.triangle(last_inner, last_outer, add(end, end.offset(inner).out, 1 - outer_v));
    }
  }
  return {};
}

}  // namespace hariko::cells
