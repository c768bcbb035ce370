// Each triangle's shadow is turned counter-clockwise. An edge that two of them share then runs both ways
// and cancels, which leaves only silhouettes for the polygon kernel, with every winding number kept.
#include "hariko/shadow_shape.h"

#include <algorithm>
#include <glm/geometric.hpp>

#include "core/sort.h"
#include "shadow/clipping.h"

namespace hariko {
namespace {

bool is_before(Point a, Point b) {
  return a.x != b.x ? a.x < b.x : a.y < b.y;
}

bool is_before(Point a_first, Point a_second, Point b_first, Point b_second) {
  return a_first != b_first ? is_before(a_first, b_first) : is_before(a_second, b_second);
}

glm::dmat4 affine_of(const Mat4& transform) {
  glm::dmat4 matrix(1);
  for (int column = 0; column < 4; ++column) {
    for (int row = 0; row < 3; ++row) {
      matrix[column][row] = transform.m[4 * column + row];
    }
  }
  return matrix;
}

Status validate(std::span<const ShadowCaster> casters) {
  std::size_t triangles = 0;
  for (std::uint32_t i = 0; i < casters.size(); ++i) {
    const ShadowCaster& caster = casters[i];
    triangles += caster.indices.size() / 3;
    if (triangles > max_shadow_triangles) {
      return past_limit("a shadow takes at most 2,000,000 triangles");
    }
    const auto is_usable = [&](std::uint32_t index) {
      return index < caster.positions.size() && is_finite(caster.positions[index]);
    };
    if (caster.indices.size() % 3 != 0 ||
        !std::all_of(caster.indices.begin(), caster.indices.end(), is_usable)) {
      return invalid_input("a caster needs three indices a triangle, each of a finite vertex", i);
    }
    if (!std::all_of(caster.transform.m.begin(), caster.transform.m.end(),
                     [](float x) { return std::isfinite(x); })) {
      return invalid_input("a caster's transform must be finite", i);
    }
  }
  return {};
}

template <class Edge>
Status add_edges(const ShadowCaster& caster, const glm::dmat4& to_corner, Buffer<Edge>& edges) {
  const glm::dmat4 matrix = to_corner * affine_of(caster.transform);
  const auto corner = [&](std::size_t i) {
    // Adding zero makes every zero positive, so that equal points have equal bytes.
    return matrix * glm::dvec4(shadow::widen(caster.positions[caster.indices[i]]), 1) + 0.0;
  };
  for (std::size_t i = 0; i < caster.indices.size(); i += 3) {
    const shadow::Outline outline = shadow::shadow_of(corner(i), corner(i + 1), corner(i + 2));
    HARIKO_GROW(edges.reserve_more(outline.size));
    for (std::size_t k = 0; k < outline.size; ++k) {
      const Edge edge = {outline.points[k], outline.points[(k + 1) % outline.size]};
      if (edge.from != edge.to) {
        edges.push_reserved(edge);
      }
    }
  }
  return {};
}

}  // namespace

ShadowShape::ShadowShape(const Allocator* allocator)
    : polygon_(allocator),
      edges_(allocator),
      taken_(allocator),
      points_(allocator),
      rings_(allocator),
      positions_(allocator) {}

void ShadowShape::cancel_inner_edges() {
  const auto rising = [](Edge edge) {
    return is_before(edge.from, edge.to) ? edge : Edge{edge.to, edge.from};
  };
  const auto by_ends = [&](const Edge& first, const Edge& second) {
    const Edge a = rising(first);
    const Edge b = rising(second);
    return is_before(a.from, a.to, b.from, b.to);
  };
  // Only the count of each direction is read, so the order among ties does not matter.
  sort_items(edges_.begin(), edges_.end(), by_ends);
  std::size_t kept = 0;
  for (std::size_t i = 0; i < edges_.size();) {
    const Edge line = rising(edges_[i]);
    std::ptrdiff_t surplus = 0;
    for (; i < edges_.size() && !by_ends(line, edges_[i]); ++i) {
      surplus += edges_[i].from == line.from ? 1 : -1;
    }
    for (std::ptrdiff_t k = 0; k < std::abs(surplus); ++k) {
      edges_[kept++] = surplus > 0 ? line : Edge{line.to, line.from};
    }
  }
  edges_.truncate(kept);
}

// As many edges leave each point as enter it, so a walk can only end where it began.
Status ShadowShape::link_rings() {
  sort_items(edges_.begin(), edges_.end(),
             [](const Edge& a, const Edge& b) { return is_before(a.from, a.to, b.from, b.to); });
  points_.clear();
  rings_.clear();
  HARIKO_GROW(points_.reserve(edges_.size()) && taken_.assign(edges_.size(), 0));
  const auto take_edge_from = [&](Point point) -> const Edge* {
    const Edge* first =
        std::lower_bound(edges_.begin(), edges_.end(), point,
                         [](const Edge& edge, Point from) { return is_before(edge.from, from); });
    std::uint32_t& taken = taken_[first - edges_.begin()];
    return first + taken != edges_.end() && first[taken].from == point ? first + taken++ : nullptr;
  };
  for (const Edge& start : edges_) {
    const std::size_t begin = points_.size();
    for (const Edge* edge = take_edge_from(start.from); edge != nullptr; edge = take_edge_from(edge->to)) {
      points_.push_reserved(edge->from);
    }
    if (points_.size() > begin) {
      HARIKO_GROW(rings_.push(points_.span().subspan(begin)));
    }
  }
  return {};
}

Status ShadowShape::cast(const Receiver& receiver, Vec4 light, std::span<const ShadowCaster> casters) {
  const Result<shadow::Projection> projection = shadow::projection_of(receiver, light);
  HARIKO_TRY(projection.status());
  HARIKO_TRY(validate(casters));
  edges_.clear();
  const glm::dmat4 to_corner = shadow::corner_matrix(projection.value());
  for (const ShadowCaster& caster : casters.first(projection->casts ? casters.size() : 0)) {
    HARIKO_TRY(add_edges(caster, to_corner, edges_));
  }
  cancel_inner_edges();
  HARIKO_TRY(link_rings());

  const glm::dvec3 u = shadow::widen(receiver.u);
  const glm::dvec3 v = shadow::widen(receiver.v);
  const glm::dvec3 x = u / glm::length(u);
  const glm::dvec3 across = v - x * glm::dot(v, x);
  const glm::dvec3 y = across / glm::length(across);
  const Affine to_units = {{glm::length(u), 0}, {glm::dot(v, x), glm::dot(v, y)}, {}};
  HARIKO_TRY(polygon_.assign(
      hariko::polygon(std::span<const Ring>(rings_.span()), FillRule::non_zero).transformed(to_units)));
  origin_ = receiver.corner;
  x_axis_ = shadow::narrow(x);
  y_axis_ = shadow::narrow(y);
  return {};
}

Vec3 ShadowShape::to_world(Point point, float lift) const {
  using shadow::widen;
  return shadow::narrow(widen(origin_) + widen(x_axis_) * point.x + widen(y_axis_) * point.y +
                        widen(cross(x_axis_, y_axis_) * lift));
}

Result<ShadowMesh> ShadowShape::mesh(float lift) {
  if (!std::isfinite(lift)) {
    return invalid_input("the shadow's lift must be finite");
  }
  const Result<Triangles> triangles = polygon_.triangulate();
  HARIKO_TRY(triangles.status());
  HARIKO_GROW(positions_.resize(triangles->vertices.size()));
  for (std::size_t i = 0; i < positions_.size(); ++i) {
    positions_[i] = to_world(triangles->origin + widened(triangles->vertices[i]), lift);
  }
  return ShadowMesh{positions_.span(), triangles->indices, cross(x_axis_, y_axis_)};
}

}  // namespace hariko
