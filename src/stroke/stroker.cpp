#include "stroke/stroker.h"

#include <algorithm>
#include <numeric>

#include "stroke/kernel.h"

namespace hariko {

using namespace stroke;

namespace {

/// A loop needs three corners. With fewer, the stroke is drawn open.
constexpr std::ptrdiff_t fewest_loop_points = 3;
/// Where the nodes start in their arrays, so that the vectors of all but the first lie on the grid.
constexpr std::size_t first_node = 7;

Status at_offset(Status status, std::size_t first) {
  status.index += status.index == Status::no_index ? 0 : static_cast<std::uint32_t>(first);
  return status;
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
  patches_ = once ? &blend_once.patches() : nullptr;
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
  HARIKO_GROW(nodes.hold(first_node + points.size() + 1));
  float* x = nodes.x.data() + first_node;
  float* y = nodes.y.data() + first_node;
  Gathered gathered = HARIKO_KERNEL(gather_points)(points, nib.repeat_distance, x, y);
  for (std::size_t i = 0; gathered.count == 0 && i < points.size(); ++i) {
    HARIKO_TRY(validate_position(points[i], i));
  }
  Path path = {.x = x,
               .y = y,
               .count = gathered.count,
               .u_rate = nib.texture_rate,
               .u_before = nib.style.texture_offset,
               .patches = patches_};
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
  return write_gathered(path, gathered, writer);
}

Status Stroker::write_gathered(Path& path, const Gathered& gathered, MeshWriter& writer) {
  pad(nodes.x.data() + first_node, path.count, path.closed);
  pad(nodes.y.data() + first_node, path.count, path.closed);
  path.shortest = std::sqrt(gathered.shortest_squared);
  path.magnitude = gathered.magnitude;
  return knots_.write(nib, path, writer);
}

/// Open strokes that are gathered as one path share the kernel's vectors and its set-up. That fails,
/// leaving `written` false, if a point is bad.
Status Stroker::write_together(std::span<const Vec2> points, std::span<const std::uint32_t> counts,
                               Mesh& mesh, bool& written) {
  nodes.later_starts.clear();
  HARIKO_GROW(nodes.hold(first_node + points.size()) && nodes.later_starts.reserve(counts.size()));
  float* x = nodes.x.data() + first_node;
  float* y = nodes.y.data() + first_node;
  const auto gather = HARIKO_KERNEL(gather_points);
  Gathered gathered = gather(points, nib.repeat_distance, x, y);
  // A repeat may be where one stroke meets the next, so then each is gathered by itself.
  const bool apart = gathered.count < static_cast<std::ptrdiff_t>(points.size());
  if (gathered.count == 0) {
    return {};
  }
  gathered.count = 0;
  for (const Vec2* next = points.data(); const std::uint32_t count : counts) {
    if (gathered.count > 0 && count > 0) {
      nodes.later_starts.push_reserved(static_cast<std::uint32_t>(gathered.count));
    }
    if (apart && count > 0) {
      const Gathered own = gather({next, count}, nib.repeat_distance, x + gathered.count, y + gathered.count);
      gathered = {gathered.count + own.count, std::max(gathered.magnitude, own.magnitude),
                  std::min(gathered.shortest_squared, own.shortest_squared)};
      if (own.count == 0) {
        return {};
      }
    } else {
      gathered.count += count;
    }
    next += count;
  }
  written = true;
  patches_ = nullptr;
  MeshWriter writer(mesh);
  Path path = {.x = x,
               .y = y,
               .count = gathered.count,
               .u_rate = nib.texture_rate,
               .u_before = nib.style.texture_offset,
               .later_starts = nodes.later_starts.span()};
  HARIKO_TRY(write_gathered(path, gathered, writer));
  writer.commit();
  return {};
}

Status Stroker::draw_group(std::span<const Vec2> points, std::span<const std::uint32_t> counts, Mesh& mesh) {
  bool written = false;
  if (counts.size() > 1 && nib.plain && !blends_once(nib.style, true, 255) && !points.empty() &&
      points.size() <= max_stroke_points) {
    HARIKO_TRY(write_together(points, counts, mesh, written));
  }
  for (std::size_t i = 0, first = 0; !written && i < counts.size(); first += counts[i++]) {
    HARIKO_TRY(at_offset(draw(points.subspan(first, counts[i]), PathKind::open, mesh), first));
  }
  return {};
}

Status Stroker::draw_many(std::span<const Vec2> points, std::span<const std::uint32_t> counts, Mesh& mesh) {
  if (std::accumulate(counts.begin(), counts.end(), std::uint64_t{0}) != points.size()) {
    return invalid_input("the counts do not add up to the number of points");
  }
  const MeshMark start = MeshWriter::end_of(mesh);
  for (std::size_t stroke = 0, first = 0; stroke < counts.size();) {
    std::size_t strokes = 0;
    std::size_t size = 0;
    while (stroke + strokes < counts.size() && size < group_points) {
      size += counts[stroke + strokes++];
    }
    if (const Status status = draw_group(points.subspan(first, size), counts.subspan(stroke, strokes), mesh);
        !status) {
      MeshWriter::truncate(mesh, start);
      return at_offset(status, first);
    }
    stroke += strokes;
    first += size;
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

  Shaper shaper(nib, nodes, extent, patches_, &knots_);
  HARIKO_TRY(shaper.add(extent.closed ? points.first(loop_points) : points, writer));
  HARIKO_TRY(extent.closed ? shaper.close(points.data(), writer) : Status{});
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

Status Brush::draw_many(std::span<const Vec2> points, std::span<const std::uint32_t> counts, Mesh& mesh) {
  return stroker_ ? stroker_->draw_many(points, counts, mesh) : no_style();
}

}  // namespace hariko
