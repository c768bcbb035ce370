#include "stroke/knot_mesh.h"

#include <algorithm>

#include "stroke/triangles.h"

namespace hariko::stroke {
namespace {

/// Fewer than the smallest page holds.
constexpr std::size_t most_vertices = 500;
/// How far a cut that no rib matches runs on under what follows it, in fringes, so as to leave no crack.
constexpr float underlap = 1.0F / 64;
/// The strip is planned this far towards the cores, where they have parted but not yet crossed.
constexpr float planned_inset = 1.0F / 1024;

/// A vertex of the strip. It has no initialisers, as most of an array of them is never used.
struct Link {
  float x;
  float y;
  float u;
  std::uint32_t id;
  Link* previous;
  Link* next;

  Vec2 position() const { return {x, y}; }
};

bool is_ear(const Link& tip) {
  const Vec2 a = tip.previous->position();
  const Vec2 b = tip.position();
  const Vec2 c = tip.next->position();
  if (cross(b - a, c - a) < 0) {
    return false;
  }
  for (const Link* other = tip.next->next; other != tip.previous; other = other->next) {
    const Vec2 p = other->position();
    if (cross(a - c, p - c) > 0 && cross(b - a, p - a) > 0 && cross(c - b, p - b) > 0) {
      return false;
    }
  }
  return true;
}

/// Clips ears in the order of U where it can, so that the triangles run across the stroke.
bool write_strip(std::span<Link> links, Triangles& triangles) {
  Link* front = links.data();
  for (Link* before = &links.back(); Link & link : links) {
    link.previous = std::exchange(before, &link);
    link.previous->next = &link;
    front = link.u < front->u ? &link : front;
  }
  for (std::size_t left = links.size(); left >= 3; --left) {
    const bool forward = front->next->next->u < front->previous->u;
    Link* tip = forward ? front->next : front;
    Link* spare = forward ? front : front->next;
    for (std::size_t tried = 1; !is_ear(*tip); ++tried) {
      if (tried == left) {
        return false;
      }
      tip = std::exchange(spare, (tried % 2 == 1) == forward ? tip->next : tip->previous);
    }
    triangles.add_if_upright(tip->previous->id, tip->id, tip->next->id);
    front = tip == front || tip == front->next ? tip->previous : front;
    tip->previous->next = tip->next;
    tip->next->previous = tip->previous;
  }
  return true;
}

/// Where the two lines of the fringe pass a corner, from `base`.
struct Offsets {
  Vec2 base;
  fringe::Offset core;
  fringe::Offset rim;
};

/// To the bit as the kernel makes that rib.
Offsets rib_offsets(const Station& station, bool left) {
  const Vec2 mitre = fringe::mitre(station.in.direction, station.slope) * (left ? 1.0F : -1.0F);
  const Vec2 core = mitre * station.section.core;
  const Vec2 rim = mitre * station.section.rim;
  return {station.position, {core, core}, {rim, rim}};
}

/// For where a cut meets an edge, or another cut.
Offsets cut_offsets(Vec2 centre, Vec2 in, bool in_cut, Vec2 out, bool out_cut, float fringe) {
  const auto core_of = [&](Vec2 direction, bool cut) {
    return perpendicular(direction) * ((cut ? -underlap : 0.5F) * fringe);
  };
  const Vec2 rim = -(in_cut ? core_of(out, out_cut) : core_of(in, false));
  return {centre, {core_of(in, in_cut), core_of(out, out_cut)}, {rim, rim}};
}

Offsets corner_offsets(Vec2 centre, fringe::Edge<float> in, fringe::Edge<float> out, float fringe) {
  const float slope = fringe::slope(in.direction, out.direction);
  if (std::abs(slope) < fringe::spike_slope && -slope * fringe < std::min(in.length, out.length)) {
    const Vec2 mitre = fringe::mitre(in.direction, slope) * (fringe / 2);
    return {centre, {mitre, mitre}, {-mitre, -mitre}};
  }
  const fringe::Offset rim = fringe::full_width_corner(in, out, -fringe / 2);
  // Cores that cross do less harm than a ramp that narrows along a whole edge.
  in.length = std::max(in.length, 2 * fringe);
  out.length = std::max(out.length, 2 * fringe);
  return {centre, fringe::offset_corner(in, fringe / 2, out, fringe / 2), rim};
}

/// The vertices at one end of an edge's fringe.
struct Side {
  std::uint32_t core = 0;
  std::uint32_t rim = 0;
};

void add_fringe(Side from, Side to, Triangles& triangles) {
  triangles.add_if_upright(from.core, from.rim, to.rim);
  triangles.add_if_upright(from.core, to.rim, to.core);
}

}  // namespace

Status write_outline(const KnotOutline& outline, Color color, float fringe, MeshWriter& writer,
                     bool& written) {
  const std::span<const Corner> corners = outline.corners();
  written = corners.size() >= 3;
  if (!written) {
    return {};
  }
  const std::size_t room = std::min(4 * corners.size(), most_vertices);
  HARIKO_TRY(writer.reserve(room, 12 * room));
  const std::size_t last_id = writer.next_id() + room - 4;
  Triangles triangles(writer);
  std::array<Link, most_vertices> links;
  std::size_t link_count = 0;
  Side first;
  Side last;
  const Corner* before = &corners.back();
  fringe::Edge<float> in = fringe::edge_between(before->position, corners[0].position);
  for (const Corner& corner : corners) {
    written = writer.next_id() <= last_id;
    if (!written) {
      return {};
    }
    const Corner& after = &corner == &corners.back() ? corners[0] : (&corner)[1];
    const fringe::Edge<float> out = fringe::edge_between(corner.position, after.position);
    const Vec2 centre = outline.origin() + corner.position;
    Offsets offsets;
    if (corner.rib != nullptr) {
      offsets = rib_offsets(*corner.rib, corner.uv.y > 0.5F);
    } else if (before->cut || corner.cut) {
      offsets = cut_offsets(centre, in.direction, before->cut, out.direction, corner.cut, fringe);
    } else {
      offsets = corner_offsets(centre, in, out, fringe);
    }
    const auto add_core = [&](Vec2 offset) {
      const std::uint32_t id = writer.add_vertex(offsets.base + offset, color, corner.uv);
      const Vec2 planned = corner.position + (offsets.base - centre + offset) * planned_inset;
      links[link_count++] = {planned.x, planned.y, corner.uv.x, id, nullptr, nullptr};
      return id;
    };
    const auto add_rim = [&](Vec2 offset) {
      return writer.add_vertex(offsets.base + offset, fringe::transparent(color), corner.uv);
    };
    const Side arriving = {add_core(offsets.core.in), add_rim(offsets.rim.in)};
    const Side leaving = {offsets.core.in == offsets.core.out ? arriving.core : add_core(offsets.core.out),
                          offsets.rim.in == offsets.rim.out ? arriving.rim : add_rim(offsets.rim.out)};
    if (&corner == corners.data()) {
      first = arriving;
    } else if (!before->cut) {
      add_fringe(last, arriving, triangles);
    }
    if ((arriving.core != leaving.core || arriving.rim != leaving.rim) && !(before->cut && corner.cut)) {
      add_fringe(arriving, leaving, triangles);
    }
    last = leaving;
    before = &corner;
    in = out;
  }
  if (!before->cut) {
    add_fringe(last, first, triangles);
  }
  written = write_strip({links.data(), link_count}, triangles);
  return {};
}

}  // namespace hariko::stroke
