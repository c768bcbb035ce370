#include "stroke/stroker.h"

#include <algorithm>

#include "stroke/kernel.h"

namespace hariko {

using namespace stroke;

namespace {

/// A loop needs three corners. With fewer, the stroke is drawn open.
constexpr std::ptrdiff_t fewest_loop_points = 3;

/// Whether rounding to floats is too fine to flip a triangle of a stroke of one width.
bool is_well_resolved(const Nib& nib, const Gathered& gathered) {
  const float coarsest = (gathered.magnitude + nib.uniform.rim) * 0x1p-15F;
  const auto resolved = [&](float strip) { return strip == 0 || strip > coarsest; };
  return gathered.shortest_squared > coarsest * coarsest && resolved(nib.style.fringe) &&
         resolved(2 * nib.uniform.core);
}

constexpr Status no_style() {
  return invalid_input("the brush was not made by a successful Brush::create");
}

}  // namespace

bool blends_once(const StrokeStyle& style, bool one_alpha, std::uint8_t alpha) {
  if (style.overlap != Overlap::automatic) {
    return style.overlap == Overlap::blend_once;
  }
  const std::uint8_t curve_alpha = style.color_curve.empty() ? 255 : style.color_curve[0].color.a;
  for (const ColorKey& key : style.color_curve) {
    one_alpha = one_alpha && key.color.a == curve_alpha;
  }
  return !style.textured && one_alpha && (style.color.a & curve_alpha & alpha) < 255;
}

template <class Write>
Status Stroker::draw_with(bool once, Mesh& mesh, Write write) {
  if (once) {
    blend_once.clear();
  }
  {
    MeshWriter writer(once ? blend_once.draft() : mesh);
    HARIKO_TRY(write(writer));
    writer.commit();
  }
  if (once) {
    HARIKO_TRY(blend_once.absorb_draft());
    HARIKO_TRY(blend_once.write_all(mesh));
  }
  return {};
}

Status Stroker::write_plain(std::span<const Vec2> points, bool closed, MeshWriter& writer) {
  HARIKO_GROW(nodes.hold(reach + points.size() + 1));
  float* x = nodes.x.data() + reach;
  float* y = nodes.y.data() + reach;
  Gathered gathered = HARIKO_KERNEL(gather_points)(points, nib.repeat_distance, x, y);
  for (std::size_t i = 0; gathered.count == 0 && i < points.size(); ++i) {
    HARIKO_TRY(validate_position(points[i], i));
  }
  Path path = {.x = x, .y = y, .count = gathered.count, .u_rate = nib.texture_rate};
  if (closed) {
    std::ptrdiff_t corners = path.count;
    while (corners > 1 && repeats(nib, {x[corners - 1], y[corners - 1]}, points[0])) {
      --corners;
    }
    path.closed = corners >= fewest_loop_points;
    path.count = corners;
  }
  if (path.closed) {
    const Vec2 gap = points[0] - Vec2{x[path.count - 1], y[path.count - 1]};
    gathered.shortest_squared = std::min(gathered.shortest_squared, dot(gap, gap));
    x[path.count] = x[0];
    y[path.count++] = y[0];
    double length = 0;
    for (std::ptrdiff_t i = 1; i < path.count; ++i) {
      length += distance_between({x[i - 1], y[i - 1]}, {x[i], y[i]});
    }
    path.u_rate = static_cast<float>(fringe::seamless_rate(path.u_rate, length));
  }
  pad(x, path.count, path.closed);
  pad(y, path.count, path.closed);
  const MeshMark start = writer.mark();
  HARIKO_TRY(HARIKO_KERNEL(write_joints)(nib, path, 0, path.count, writer));
  if (!is_well_resolved(nib, gathered)) {
    writer.collapse_flipped(start);
  }
  return {};
}

Status Stroker::write_shaped(std::span<const StrokePoint> points, bool closed, MeshWriter& writer) {
  Extent extent;
  std::ptrdiff_t corners = 1;
  // The points up to the last that the first does not repeat, which are those that a loop keeps.
  std::size_t loop_points = 1;
  double loop_length = 0;
  std::ptrdiff_t loop_corners = 1;
  Vec2 last = points[0].position;
  for (std::size_t i = 1; i < points.size() && (closed || !nib.plain); ++i) {
    if (repeats(nib, last, points[i].position)) {
      continue;
    }
    extent.length += distance_between(last, points[i].position);
    last = points[i].position;
    ++corners;
    if (closed && !repeats(nib, last, points[0].position)) {
      loop_points = i + 1;
      loop_length = extent.length + distance_between(last, points[0].position);
      loop_corners = corners;
    }
  }
  extent.closed = loop_corners >= fewest_loop_points;
  extent.length = extent.closed ? loop_length : extent.length;
  extent.span = extent.length;
  if (has_too_many_dashes(nib, extent.length)) {
    return too_many_dashes();
  }

  Shaper shaper(nib, nodes, extent);
  for (const StrokePoint& point : extent.closed ? points.first(loop_points) : points) {
    HARIKO_TRY(shaper.add(point, writer));
  }
  HARIKO_TRY(extent.closed ? shaper.add(points[0], writer) : Status{});
  return shaper.finish(writer);
}

Status Stroker::draw(std::span<const Vec2> points, PathKind kind, Mesh& mesh) {
  if (points.size() > max_stroke_points) {
    return too_many_points();
  }
  if (nib.plain && !points.empty()) {
    return draw_with(blends_once(nib.style, true, 255), mesh, [&](MeshWriter& writer) {
      return write_plain(points, kind == PathKind::closed, writer);
    });
  }
  HARIKO_GROW(points_.resize(points.size()));
  std::transform(points.begin(), points.end(), points_.begin(),
                 [](Vec2 point) { return StrokePoint{point}; });
  return draw(points_.span(), kind, mesh);
}

Status Stroker::draw(std::span<const StrokePoint> points, PathKind kind, Mesh& mesh) {
  if (points.size() > max_stroke_points) {
    return too_many_points();
  }
  if (points.empty()) {
    return {};
  }
  bool one_alpha = true;
  for (std::size_t i = 0; i < points.size(); ++i) {
    HARIKO_TRY(validate(points[i], nib, i));
    one_alpha = one_alpha && points[i].color.a == points[0].color.a;
  }
  return draw_with(blends_once(nib.style, one_alpha, points[0].color.a), mesh, [&](MeshWriter& writer) {
    return write_shaped(points, kind == PathKind::closed, writer);
  });
}

Result<Brush> Brush::create(const StrokeStyle& style, const Allocator* allocator) {
  Brush brush;
  brush.stroker_ = Owned<Stroker>::make(allocator, allocator);
  HARIKO_GROW(brush.stroker_);
  HARIKO_TRY(brush.set_style(style));
  return brush;
}

Status Brush::set_style(const StrokeStyle& style) {
  return stroker_ ? stroker_->nib.set(style) : no_style();
}

Status Brush::draw(std::span<const Vec2> points, Mesh& mesh, PathKind kind) {
  return stroker_ ? stroker_->draw(points, kind, mesh) : no_style();
}

Status Brush::draw(std::span<const StrokePoint> points, Mesh& mesh, PathKind kind) {
  return stroker_ ? stroker_->draw(points, kind, mesh) : no_style();
}

}  // namespace hariko
