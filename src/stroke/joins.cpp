#include "stroke/joins.h"

#include "polygon/fringe.h"

namespace hariko::stroke {
namespace {

/// 1 - cos(step / 2) for a half turn in `most_arc_steps` and in 4 steps.
constexpr float finest_sag = 0.00032F;
constexpr float coarsest_sag = 0.0761F;

}  // namespace

/// `uv_at` takes the ray and a distance along it.
template <class Mapping>
void Fan::add_spoke(Vec2 ray, float bulge, Mapping uv_at) {
  const Section& section = joint_.section;
  const float core = section.core > 0 ? section.core + bulge : 0;
  writer_.add_vertex(joint_.position + ray * core, section.color, uv_at(ray, section.core));
  if (nib_.fringed) {
    writer_.add_vertex(joint_.position + ray * (section.rim + bulge), fringe::transparent(section.color),
                       uv_at(ray, section.rim));
  }
  ++spokes_;
}

/// Counter-clockwise, less its ends.
template <class Mapping>
void Fan::add_arc(Vec2 from, Vec2 to, Mapping uv_at) {
  const Section& section = joint_.section;
  const float wanted_sag = nib_.tolerance / section.rim;
  const float sag = std::clamp(wanted_sag, finest_sag, coarsest_sag);
  const float cosine = 2 * (1 - sag) * (1 - sag) - 1;
  const float sine = std::sqrt(1 - cosine * cosine);
  // Chords lie inside their circle, by two thirds of the sag on average. The fringe already adds
  // about that much to a small one.
  const float bulge = std::max(sag * (section.core + section.rim) / 3 - wanted_sag * nib_.style.fringe, 0.0F);
  const float last_cosine = cosine - (1 - cosine) / 2;
  for (Vec2 ray = from; dot(ray, to) < last_cosine && spokes_ < most_arc_steps;) {
    ray = ray * cosine + perpendicular(ray) * sine;
    add_spoke(ray, bulge, uv_at);
  }
}

/// Counter-clockwise, by way of the spokes: the fringe, and if it `fills`, the triangles about the hub.
void Fan::sweep(Side from, Side to, bool fills, bool checked) {
  const bool has_core = joint_.section.core > 0;
  const auto add = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    if (!checked || writer_.doubled_area(a, b, c) > 0) {
      writer_.add_triangle(a, b, c);
    }
  };
  for (std::uint32_t i = 0; i <= spokes_; ++i) {
    const Side next = i == spokes_ ? to : spoke(i);
    if (has_core && fills) {
      add(hub_, from.core, next.core);
    }
    if (nib_.fringed) {
      add(from.core, from.rim, next.rim);
    }
    if (nib_.fringed && has_core) {
      add(from.core, next.rim, next.core);
    }
    from = next;
  }
}

void Fan::add_join_vertices(Join shape, Inside inside) {
  exposed_ = inside == Inside::exposed;
  left_turn_ = !std::signbit(joint_.slope);
  first_spoke_ = writer_.next_id();
  from_ = first_spoke_ - size_;
  const float outward = left_turn_ ? -1 : 1;
  const auto uv_at = [&](Vec2 /*ray*/, float distance) {
    return Vec2{joint_.u, joint_.section.v_at(outward * distance)};
  };
  if (shape == Join::round) {
    const Vec2 in = perpendicular(joint_.in) * outward;
    const Vec2 out = perpendicular(joint_.out) * outward;
    add_arc(left_turn_ ? in : out, left_turn_ ? out : in, uv_at);
  } else if (shape == Join::miter) {
    add_spoke(fringe::mitre(joint_.in, joint_.slope) * outward, 0, uv_at);
  }

  own_hub_ = (inside != Inside::trimmed || nib_.style.textured) && joint_.section.core > 0;
  hub_ = side_of(from_, left_turn_).core;
  if (own_hub_) {
    Vec2 hub = joint_.position;
    if (exposed_) {
      // Behind the fringes across both ribs.
      const Vec2 inward = joint_.out - joint_.in;
      hub = hub + inward * (1.25F * nib_.style.fringe / dot(inward, inward));
    } else if (shape == Join::bevel) {
      // A bevel's fringe can reach back past the joint itself, and the hub must stay behind it.
      const Vec2 bisector = fringe::edge_between(joint_.out, joint_.in).direction;
      const Vec2 corner = writer_.vertex(side_of(from_, !left_turn_).core).position;
      hub = hub + bisector * std::min(dot(corner - hub, bisector), 0.0F);
    }
    hub_ = writer_.add_vertex(hub, joint_.section.color, {joint_.u, 0.5F});
  }
}

void Fan::add_join_triangles(bool checked) {
  to_ = writer_.next_id() - size_;
  if (!left_turn_) {
    std::swap(from_, to_);
  }
  sweep(side_of(from_, !left_turn_), side_of(to_, !left_turn_), true, checked);
}

void Fan::add_inner_triangles() {
  if (exposed_ && nib_.fringed) {
    for (const std::uint32_t rib : {from_, to_}) {
      const auto ids = fringe::end_fringe(rib, rib == std::min(from_, to_));
      writer_.add_triangle_if_upright(ids[0], ids[1], ids[2]);
      writer_.add_triangle_if_upright(ids[3], ids[4], ids[5]);
    }
  } else if (own_hub_) {
    writer_.add_triangle_if_upright(hub_, side_of(from_, left_turn_).core, side_of(from_, !left_turn_).core);
    writer_.add_triangle_if_upright(hub_, side_of(to_, !left_turn_).core, side_of(to_, left_turn_).core);
  }
}

void Fan::add_cap_vertices(bool at_end) {
  const Vec2 forward = at_end ? joint_.in : joint_.out;
  const Vec2 normal = perpendicular(forward);
  const auto uv_at = [&](Vec2 ray, float distance) {
    return Vec2{joint_.u + dot(ray, forward) * distance * joint_.u_rate,
                joint_.section.v_at(dot(ray, normal) * distance)};
  };
  first_spoke_ = writer_.next_id();
  if (joint_.section.rim > 0) {
    add_arc(at_end ? -normal : normal, at_end ? normal : -normal, uv_at);
  }
}

void Fan::add_cap_triangles(std::uint32_t rib, bool at_end) {
  const Side from = side_of(rib, !at_end);
  const Side to = side_of(rib, at_end);
  // A strip from the rib to the tip has no slivers, and only its start meets what lies behind the rib.
  std::uint32_t low = from.core;
  std::uint32_t high = to.core;
  for (std::uint32_t i = 0; i < spokes_ && joint_.section.core > 0; ++i) {
    const bool rising = i % 2 == 0;
    const std::uint32_t next = spoke(rising ? i / 2 : spokes_ - 1 - i / 2).core;
    writer_.add_triangle_if_upright(low, next, high);
    (rising ? low : high) = next;
  }
  sweep(from, to, false, true);
}

}  // namespace hariko::stroke
