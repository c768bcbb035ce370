#include "polygon/fringe.h"

namespace hariko::fringe {

Offset offset_corner(const Edge<float>& in, float in_distance, const Edge<float>& out, float out_distance) {
  const float turn = slope(in.direction, out.direction);
  const float distance = (in_distance + out_distance) / 2;
  const bool inside = turn * distance > 0;
  if (!inside && std::abs(turn) > spike_slope) {
    return {perpendicular(in.direction) * in_distance + in.direction * std::abs(in_distance),
            perpendicular(out.direction) * out_distance - out.direction * std::abs(out_distance)};
  }

  Vec2 offset = mitre(in.direction, turn) * distance;
  // Nearly parallel lines at different distances meet far away, and are better off averaged.
  if (const float sine = cross(in.direction, out.direction); std::abs(sine) > 0.5F) {
    offset = mitre(in.direction, turn) * in_distance + in.direction * ((in_distance - out_distance) / sine);
  }
  const float retreat = turn * distance;
  const float room = corner_share * std::min(in.length, out.length);
  if (retreat > room) {
    offset = offset * (room / retreat);
  }
  return {offset, offset};
}

Vec2 safe_offset(Vec2 previous, Vec2 corner, Vec2 next, float distance) {
  const Edge<float> in = edge_between(previous, corner);
  const Edge<float> out = edge_between(corner, next);
  const Offset offset =
      offset_corner(in.length > 0 ? in : out, distance, out.length > 0 ? out : in, distance);
  if (offset.in == offset.out) {
    return offset.in;
  }
  // As long as the longest mitre that is let through, so that the offset does not jump.
  return edge_between(out.direction, in.direction).direction * (2 * std::abs(distance));
}

}  // namespace hariko::fringe
