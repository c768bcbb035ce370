#include "polygon/region.h"

namespace hariko::exact {

std::int64_t twice_area(Region region) {
  // Partial sums over a long spiral can pass 63 bits, though the total cannot.
  std::uint64_t sum = 0;
  for (const Edge& edge : region) {
    sum += static_cast<std::uint64_t>(cross(edge.from, edge.to));
  }
  return static_cast<std::int64_t>(sum);
}

GridBox bounding_box(Region region) {
  GridBox box;
  for (const Edge& edge : region) {
    box.include(edge.from);
  }
  return box;
}

bool encloses(Region region, GridPoint p) {
  int winding = 0;
  for (const Edge& edge : region) {
    const bool rises = edge.to.y > p.y;
    if ((edge.from.y > p.y) != rises && turn(edge.from, edge.to, p) * (rises ? 1 : -1) > 0) {
      winding += rises ? 1 : -1;
    }
  }
  return winding != 0;
}

std::array<Edge, 4> box_ring(const GridBox& box, std::uint16_t flags) {
  const GridPoint bottom_right = {box.max.x, box.min.y};
  const GridPoint top_left = {box.min.x, box.max.y};
  return {Edge::between(box.min, bottom_right, flags), Edge::between(bottom_right, box.max, flags),
          Edge::between(box.max, top_left, flags), Edge::between(top_left, box.min, flags | Edge::closes)};
}

bool append_ring(std::span<const GridPoint> points, Buffer<Edge>& out, std::uint16_t flags) {
  if (!out.reserve_more(points.size())) {
    return false;
  }
  Edge* const first = out.end();
  Edge* end = first;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const GridPoint next = points[i + 1 == points.size() ? 0 : i + 1];
    if (points[i] != next) {
      *end++ = Edge::between(points[i], next, flags);
    }
  }
  if (end != first) {
    end[-1].flags |= Edge::closes;
  }
  out.truncate(end - out.data());
  return true;
}

GridPoint meeting_point(const Edge& edge, int axis, std::int32_t at) {
  if (edge.from[axis] == at || edge.to[axis] == at) {
    return edge.from[axis] == at ? edge.from : edge.to;
  }
  GridPoint pixel = edge.from;
  pixel[axis] = at;
  if (edge.direction[1 - axis] != 0) {
    find_crossing(edge, Edge::between(pixel, pixel + GridPoint{axis, 1 - axis}), pixel);
  }
  return pixel;
}

void copy_between(Region ring, std::uint32_t first, std::uint32_t last, Buffer<Edge>& out) {
  const bool wraps = last <= first;
  Edge* end = std::copy(ring.begin() + first + 1, wraps ? ring.end() : ring.begin() + last, out.end());
  if (wraps) {
    end[-1].flags = end[-1].open_flags();
    end = std::copy(ring.begin(), ring.begin() + last, end);
  }
  out.truncate(end - out.begin());
}

namespace {

void clip_ring(Region ring, const HalfPlane& half, Buffer<Edge>& out) {
  const std::size_t first = out.size();
  const auto bridge_to = [&](GridPoint point) {
    if (out.size() > first && out.back().to != point) {
      out.push_reserved(Edge::between(out.back().to, point));
    }
  };
  for (const Edge& edge : ring) {
    if (!half.holds(edge.from) && !half.holds(edge.to)) {
      continue;
    }
    const GridPoint start = half.holds(edge.from) ? edge.from : meeting_point(edge, half.axis, half.at);
    const GridPoint end = half.holds(edge.to) ? edge.to : meeting_point(edge, half.axis, half.at);
    if (start != end) {
      bridge_to(start);
      out.push_reserved(edge.part(start, end));
    }
  }
  if (out.size() > first) {
    bridge_to(out[first].from);
    out.back().flags |= Edge::closes;
  }
}

}  // namespace

bool clip_rings(Region rings, const HalfPlane& half, Buffer<Edge>& out) {
  // A bridge follows an edge that leaves, and at most every second edge does.
  if (!out.reserve_more(rings.size() + rings.size() / 2)) {
    return false;
  }
  for_each_ring(rings, [&](std::uint32_t begin, std::uint32_t end) {
    clip_ring(rings.subspan(begin, end - begin), half, out);
  });
  return true;
}

}  // namespace hariko::exact
