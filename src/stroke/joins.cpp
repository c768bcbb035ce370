#include "stroke/joins.h"

#include "polygon/fringe.h"
#include "stroke/triangles.h"

namespace hariko::stroke {
namespace {

/// The two vertices on one side of a rib, or on a spoke. Without a fringe they are the same one.
struct Side {
  std::uint32_t core = 0;
  std::uint32_t rim = 0;
};

/// Spokes, as they are added one after another.
class Fan {
 public:
  Fan(const Nib& nib, const Joint& joint, MeshWriter& writer)
      : centre_(joint.position),
        section_(joint.section),
        size_(fringe::rib_size(nib.fringed)),
        first_(writer.next_id()),
        writer_(writer) {}

  Side side_of(std::uint32_t rib, bool left) const {
    return left ? Side{rib + size_ / 2 - 1, rib} : Side{rib + size_ / 2, rib + size_ - 1};
  }
  Side spoke(std::uint32_t i) const {
    const std::uint32_t core = first_ + i * size_ / 2;
    return {core, core + size_ / 2 - 1};
  }
  std::uint32_t spokes() const { return spokes_; }

  /// The UVs are as the mesh stores them.
  void add_spoke(Vec2 ray, float bulge, Vec2 core_uv, Vec2 rim_uv) {
    Vertex* out = writer_.next_vertex();
    out[0] = {centre_ + ray * (section_.core > 0 ? section_.core + bulge : 0), section_.color, core_uv};
    out[1] = {centre_ + ray * (section_.rim + bulge), fringe::transparent(section_.color), rim_uv};
    writer_.wrote_vertices(size_ / 2);
    ++spokes_;
  }

  std::uint32_t add_rib(const void* rib) {
    const std::uint32_t id = writer_.next_id();
    std::memcpy(static_cast<void*>(writer_.next_vertex()), rib, fringe::rib_size(true) * sizeof(Vertex));
    writer_.wrote_vertices(size_);
    return id;
  }

  /// Counter-clockwise, by way of the spokes: the fringe, and the triangles about any `hub`.
  template <class Add>
  void sweep(Side from, Side to, const std::uint32_t* hub, Add add) const {
    const bool has_core = section_.core > 0;
    for (std::uint32_t i = 0; i <= spokes_; ++i) {
      const Side next = i == spokes_ ? to : spoke(i);
      if (has_core && hub != nullptr) {
        add(*hub, from.core, next.core);
      }
      if (size_ == fringe::rib_size(true)) {
        add(from.core, from.rim, next.rim);
        if (has_core) {
          add(from.core, next.rim, next.core);
        }
      }
      from = next;
    }
  }

 private:
  Vec2 centre_;
  Section section_;
  std::uint32_t size_;
  std::uint32_t first_;
  std::uint32_t spokes_ = 0;
  MeshWriter& writer_;
};

Vec2 own_hub(const Nib& nib, const Joint& joint, Turn turn, Vec2 outer_corner) {
  if (turn.inside == Inside::exposed) {
    // Behind the fringes across both ribs.
    const Vec2 inward = joint.out - joint.in;
    return joint.position + inward * (1.25F * nib.style.fringe / dot(inward, inward));
  }
  if (turn.shape == Join::bevel) {
    // A bevel's fringe can reach back past the joint itself, and the hub must stay behind it.
    const Vec2 bisector = fringe::edge_between(joint.out, joint.in).direction;
    return joint.position + bisector * std::min(dot(outer_corner - joint.position, bisector), 0.0F);
  }
  return joint.position;
}

}  // namespace

[[gnu::flatten]] std::size_t write_join(const Nib& nib, const Joint& joint, Turn turn,
                                        const void* outgoing_rib, MeshWriter& writer) {
  Fan fan(nib, joint, writer);
  const bool left_turn = !std::signbit(joint.slope);
  const std::uint32_t incoming = writer.next_id() - fringe::rib_size(nib.fringed);
  const Vertex& outer_core = writer.vertex(fan.side_of(incoming, !left_turn).core);
  const Vec2 core_uv = {joint.u, outer_core.uv.y};
  const Vec2 rim_uv = {joint.u, writer.vertex(fan.side_of(incoming, !left_turn).rim).uv.y};
  if (turn.shape == Join::round) {
    const Arc arc = nib.arc_of(joint.section);
    arc.for_each_ray(perpendicular(left_turn ? -joint.in : joint.out),
                     perpendicular(left_turn ? -joint.out : joint.in),
                     [&](Vec2 ray) { fan.add_spoke(ray, arc.bulge(), core_uv, rim_uv); });
  } else if (turn.shape == Join::miter) {
    fan.add_spoke(fringe::mitre(joint.in, joint.slope) * (left_turn ? -1.0F : 1.0F), 0, core_uv, rim_uv);
  }
  const bool has_own_hub = (turn.inside != Inside::trimmed || nib.style.textured) && joint.section.core > 0;
  const std::uint32_t hub = has_own_hub ? writer.add_vertex(own_hub(nib, joint, turn, outer_core.position),
                                                            joint.section.color, {joint.u, 0.5F})
                                        : fan.side_of(incoming, left_turn).core;
  const std::uint32_t outgoing = fan.add_rib(outgoing_rib);

  Triangles triangles(writer);
  const std::uint32_t from = left_turn ? incoming : outgoing;
  const std::uint32_t to = left_turn ? outgoing : incoming;
  fan.sweep(fan.side_of(from, !left_turn), fan.side_of(to, !left_turn), &hub,
            [&](auto... ids) { turn.checked ? triangles.add_if_upright(ids...) : triangles.add(ids...); });
  const std::size_t swept = triangles.count();
  if (turn.inside == Inside::exposed && nib.fringed) {
    for (const std::uint32_t rib : {from, to}) {
      const auto ids = fringe::end_fringe(rib, rib == incoming);
      triangles.add_if_upright(ids[0], ids[1], ids[2]);
      triangles.add_if_upright(ids[3], ids[4], ids[5]);
    }
  } else if (has_own_hub) {
    triangles.add_if_upright(hub, fan.side_of(from, left_turn).core, fan.side_of(from, !left_turn).core);
    triangles.add_if_upright(hub, fan.side_of(to, !left_turn).core, fan.side_of(to, left_turn).core);
  }
  return swept;
}

void write_round_cap(const Nib& nib, const Joint& joint, const void* first_rib, MeshWriter& writer) {
  const bool at_end = first_rib == nullptr;
  const Section& section = joint.section;
  const Vec2 forward = at_end ? joint.in : joint.out;
  const Vec2 normal = perpendicular(forward);
  const auto uv_at = [&](Vec2 offset) {
    return Vec2{joint.u + dot(offset, forward) * joint.u_rate, writer.v(section.v_at(dot(offset, normal)))};
  };
  std::uint32_t rib = writer.next_id() - fringe::rib_size(nib.fringed);
  Fan fan(nib, joint, writer);
  if (section.rim > 0) {
    const Arc arc = nib.arc_of(section);
    arc.for_each_ray(at_end ? -normal : normal, at_end ? normal : -normal, [&](Vec2 ray) {
      fan.add_spoke(ray, arc.bulge(), uv_at(ray * section.core), uv_at(ray * section.rim));
    });
  }
  rib = at_end ? rib : fan.add_rib(first_rib);

  Triangles triangles(writer);
  const Side from = fan.side_of(rib, !at_end);
  const Side to = fan.side_of(rib, at_end);
  // A strip from the rib to the tip has no slivers, and only its start meets what lies behind the rib.
  std::uint32_t low = from.core;
  std::uint32_t high = to.core;
  for (std::uint32_t i = 0; i < fan.spokes() && section.core > 0; ++i) {
    const bool rising = i % 2 == 0;
    const std::uint32_t next = fan.spoke(rising ? i / 2 : fan.spokes() - 1 - i / 2).core;
    triangles.add_if_upright(low, next, high);
    (rising ? low : high) = next;
  }
  fan.sweep(from, to, nullptr, [&](auto... ids) { triangles.add_if_upright(ids...); });
}

}  // namespace hariko::stroke
