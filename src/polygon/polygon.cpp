#include "hariko/polygon.h"

#include "polygon/alpha_contour.h"
#include "polygon/convex_parts.h"
#include "polygon/offset.h"
#include "polygon/outline.h"
#include "polygon/overlay.h"
#include "polygon/simplifier.h"
#include "polygon/triangulator.h"

namespace hariko {

using namespace exact;

namespace {

/// A finished region, and the islands that show it.
struct Figure {
  explicit Figure(const Allocator* allocator)
      : edges(allocator), ring_pieces(allocator), outline(allocator) {}

  Grid grid;
  Buffer<Edge> edges;
  Buffer<std::uint32_t> ring_pieces;
  Outline outline;
};

}  // namespace

/// Each operation builds `next` from `current`, and swaps them once nothing more can fail.
struct Polygon::State {
  explicit State(const Allocator* allocator)
      : figures{Figure(allocator), Figure(allocator)},
        operands{ShapeRings(allocator), ShapeRings(allocator)},
        input(allocator),
        corners(allocator),
        made(allocator),
        made_views(allocator),
        overlay(allocator),
        simplifier(allocator),
        triangulator(allocator),
        partitioner(allocator),
        vertices(allocator),
        parts(allocator),
        part_views(allocator) {}

  Status read(const Shape& first, const Shape& second, const Operation& operation) {
    HARIKO_TRY(operands[0].read(first));
    HARIKO_TRY(operands[1].read(second));
    Box bounds = operands[0].empty() ? (operands[1].empty() ? Box{} : operands[1].box()) : operands[0].box();
    // What is subtracted from, or intersected with, the first operand matters only near it.
    const bool within_first =
        operation.boolean == Boolean::subtract || operation.boolean == Boolean::intersect;
    if (!operands[1].empty()) {
      const double extent = std::max(bounds.size().x, bounds.size().y);
      const Box near = {bounds.min - Point{extent, extent} / 2, bounds.max + Point{extent, extent} / 2};
      for (const Point corner : {operands[1].box().min, operands[1].box().max}) {
        const Point nearest = {std::clamp(corner.x, near.min.x, near.max.x),
                               std::clamp(corner.y, near.min.y, near.max.y)};
        bounds.include(within_first ? nearest : corner);
      }
    }
    const Result<Grid> grid = Grid::fit(bounds);
    HARIKO_TRY(grid.status());
    next->grid = grid.value();
    input.clear();
    HARIKO_TRY(operands[1].clip(bounds));
    HARIKO_TRY(operands[0].snap(next->grid, overlay, input));
    const std::size_t first_count = input.size();
    HARIKO_TRY(operands[1].snap(next->grid, overlay, input));
    HARIKO_TRY(overlay.run(input.span(), first_count, operation, next->edges));
    HARIKO_GROW(next->ring_pieces.assign(overlay.ring_pieces()));
    return {};
  }

  Status read_made(Winding winding) {
    HARIKO_GROW(made.list(made_views));
    return read(polygon(made_views.span()), {}, {Boolean::unite, winding});
  }

  Status publish() {
    const Region edges = next->edges.span();
    HARIKO_GROW(corners.resize(edges.size()));
    next->outline.start(next->grid);
    const std::uint32_t* piece = next->ring_pieces.data();
    bool pinched = false;
    for (std::size_t begin = 0, i = 0; i < edges.size(); ++i) {
      corners[i] = edges[i].from;
      pinched |= edges[i].is(Edge::pinch);
      if (edges[i].is(Edge::closes)) {
        HARIKO_TRY(next->outline.add(corners.span().subspan(begin, i + 1 - begin), *piece++, pinched));
        begin = i + 1;
        pinched = false;
      }
    }
    HARIKO_TRY(next->outline.finish());
    std::swap(current, next);
    return {};
  }

  Figure figures[2];
  Figure* current = &figures[0];
  Figure* next = &figures[1];

  ShapeRings operands[2];
  Buffer<Edge> input;
  Buffer<GridPoint> corners;
  /// Rings that an operation makes as its own input.
  RingList made;
  Buffer<Ring> made_views;
  Overlay overlay;
  Simplifier simplifier;
  Triangulator triangulator;
  ConvexPartitioner partitioner;
  Buffer<Vec2> vertices;
  RingList parts;
  Buffer<Ring> part_views;
};

Status Polygon::prepare() {
  if (!state_) {
    state_ = Owned<State>::make(allocator_, allocator_);
  }
  return state_ ? Status{} : out_of_memory();
}

Status Polygon::assign(const Shape& shape) {
  return combine(Boolean::unite, shape, {});
}

Status Polygon::assign(const ImageView& image, const AlphaOutline& outline) {
  HARIKO_TRY(check_tolerance(outline.tolerance));
  HARIKO_TRY(prepare());
  State& s = *state_;
  HARIKO_TRY(trace_alpha(image, outline.threshold, s.made));
  HARIKO_TRY(s.read_made(Winding::non_zero));
  s.input.swap(s.next->edges);
  HARIKO_TRY(s.simplifier.run(s.input.span(), outline.tolerance * s.next->grid.steps_per_unit,
                              Simplifier::Effort::thorough, s.next->edges));
  return s.publish();
}

Status Polygon::combine(Boolean operation, const Shape& first, const Shape& second) {
  HARIKO_TRY(prepare());
  HARIKO_TRY(state_->read(first, second, {operation, winding_of(first.fill), winding_of(second.fill)}));
  return state_->publish();
}

Status Polygon::offset(double distance, const OffsetOptions& options) {
  HARIKO_TRY(prepare());
  State& s = *state_;
  HARIKO_TRY(raw_offset(s.current->outline.rings(), distance, options, s.made));
  // Nothing outlasts shrinking by half its box, and the raw curve would be at its most tangled.
  if (const GridBox box = bounding_box(s.current->edges.span()); !s.current->edges.empty()) {
    if (-2 * distance >= std::min(box.size().x, box.size().y) * s.current->grid.step) {
      s.made.clear();
    }
  }
  HARIKO_TRY(s.read_made(Winding::positive));
  return s.publish();
}

Status Polygon::simplify(double tolerance) {
  HARIKO_TRY(check_tolerance(tolerance));
  HARIKO_TRY(prepare());
  State& s = *state_;
  s.next->grid = s.current->grid;
  HARIKO_GROW(s.next->ring_pieces.assign(s.current->ring_pieces.span()));
  HARIKO_TRY(s.simplifier.run(s.current->edges.span(), tolerance * s.current->grid.steps_per_unit,
                              Simplifier::Effort::thorough, s.next->edges));
  return s.publish();
}

std::span<const Island> Polygon::islands() const {
  return state_ ? state_->current->outline.islands() : std::span<const Island>();
}

double Polygon::area() const {
  return state_ ? state_->current->outline.area() : 0;
}

Shape Polygon::shape() const {
  return state_ ? polygon(state_->current->outline.rings(), FillRule::non_zero) : Shape{};
}

Result<Triangles> Polygon::triangulate() {
  HARIKO_TRY(prepare());
  State& s = *state_;
  const Region edges = s.current->edges.span();
  HARIKO_TRY(s.triangulator.run(edges));
  HARIKO_GROW(s.vertices.resize(edges.size()));
  for (std::size_t i = 0; i < edges.size(); ++i) {
    s.vertices[i] = s.current->grid.to_vertex(edges[i].from);
  }
  return Triangles{s.current->grid.origin, s.vertices.span(), s.triangulator.indices()};
}

Result<std::span<const Ring>> Polygon::convex_parts(int max_vertices) {
  if (max_vertices < 3) {
    return invalid_input("a convex part needs at least 3 vertices");
  }
  HARIKO_TRY(prepare());
  State& s = *state_;
  HARIKO_TRY(s.triangulator.run(s.current->edges.span()));
  HARIKO_TRY(s.partitioner.run(s.current->edges.span(), s.triangulator.indices(), max_vertices));
  s.parts.clear();
  for (std::size_t i = 0; i < s.partitioner.size(); ++i) {
    for (const GridPoint corner : s.partitioner[i]) {
      HARIKO_GROW(s.parts.points.push(s.current->grid.to_user(corner)));
    }
    HARIKO_GROW(s.parts.close_ring());
  }
  HARIKO_GROW(s.parts.list(s.part_views));
  return std::span<const Ring>(s.part_views.span());
}

}  // namespace hariko
