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

Offset full_width_corner(const Edge<float>& in, const Edge<float>& out, float distance) {
  if (slope(in.direction, out.direction) * distance > corner_share * std::min(in.length, out.length)) {
    return {perpendicular(in.direction) * distance, perpendicular(out.direction) * distance};
  }
  return offset_corner(in, distance, out, distance);
}

}  // namespace hariko::fringe
