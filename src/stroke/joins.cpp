#include "stroke/joins.h"

namespace hariko::stroke {
namespace {

/// 1 - cos(step / 2) for a half turn in `most_arc_steps` and in 4 steps.
constexpr float finest_sag = 0.00032F;
constexpr float coarsest_sag = 0.0761F;

/// The two vertices on one side of a rib. Without a fringe they are the same one.
struct Side {
  std::uint32_t core = 0;
  std::uint32_t rim = 0;
};

/// The next segment starts from the mesh's last rib. If there will be one, that rib is lifted off
/// while vertices are added, and put back by `finish`, which is why triangles wait until then.
class Fan {
 public:
  Fan(const Nib& nib, const Joint& joint, bool goes_on, MeshWriter& writer)
      : nib_(nib), joint_(joint), writer_(writer), size_(fringe::rib_size(nib.fringed)), lifted_(goes_on) {
    last_rib_ = writer.next_id() - size_;
    if (lifted_) {
      std::copy(writer.next_vertex() - size_, writer.next_vertex(), rib_.begin());
      writer.take_back_vertices(size_);
    }
  }

  std::uint32_t add_core(Vec2 offset, Vec2 uv) {
    return writer_.add_vertex(joint_.position + offset, joint_.section.color, uv);
  }

  /// Adds the points of a counter-clockwise arc, less its ends. `uv_at` takes an offset.
  template <class Mapping>
  void add_arc(Vec2 from, Vec2 to, Mapping uv_at) {
    const Section& section = joint_.section;
    const float sag = std::clamp(nib_.tolerance / section.rim, finest_sag, coarsest_sag);
    const float half_cosine = 1 - sag;
    const float cosine = 2 * half_cosine * half_cosine - 1;
    const float sine = std::sqrt(1 - cosine * cosine);
    // Chords lie inside their circle, by two thirds of the sag on average. The fringe already adds
    // about that much to a small one.
    const float bulge = std::max(
        sag * (section.core + section.rim) / 3 - nib_.tolerance * nib_.style.fringe / section.rim, 0.0F);
    const float last_cosine = cosine - (1 - cosine) / 2;
    first_on_arc_ = writer_.next_id();
    for (Vec2 ray = from; dot(ray, to) < last_cosine && arc_size_ < most_arc_steps; ++arc_size_) {
      ray = ray * cosine + perpendicular(ray) * sine;
      add_core(ray * (section.core > 0 ? section.core + bulge : 0), uv_at(ray * section.core));
      if (nib_.fringed) {
        writer_.add_vertex(joint_.position + ray * (section.rim + bulge), fringe::transparent(section.color),
                           uv_at(ray * section.rim));
      }
    }
  }

  /// Puts the last rib back, and returns its first vertex.
  std::uint32_t finish() {
    if (lifted_) {
      last_rib_ = writer_.next_id();
      std::copy(rib_.begin(), rib_.begin() + size_, writer_.next_vertex());
      writer_.wrote_vertices(size_);
    }
    return last_rib_;
  }

  Side left(std::uint32_t rib) const { return {rib + size_ / 2 - 1, rib}; }
  Side right(std::uint32_t rib) const { return {rib + size_ / 2, rib + size_ - 1}; }

  /// Counter-clockwise about `hub`, by way of the arc.
  void sweep(std::uint32_t hub, Side from, Side to) {
    for (std::uint32_t i = 0; i <= arc_size_; ++i) {
      const std::uint32_t core = first_on_arc_ + i * size_ / 2;
      const Side next = i == arc_size_ ? to : Side{core, core + size_ / 2 - 1};
      writer_.add_triangle_if_upright(hub, from.core, next.core);
      writer_.add_triangle_if_upright(from.core, from.rim, next.rim);
      writer_.add_triangle_if_upright(from.core, next.rim, next.core);
      from = next;
    }
  }

 private:
  const Nib& nib_;
  const Joint& joint_;
  MeshWriter& writer_;
  std::uint32_t size_;
  bool lifted_;
  std::uint32_t last_rib_ = 0;
  std::array<Vertex, 4> rib_;
  std::uint32_t first_on_arc_ = 0;
  std::uint32_t arc_size_ = 0;
};

}  // namespace

void fill_join(const Nib& nib, const Joint& joint, bool trimmed, MeshWriter& writer) {
  const std::uint32_t in = writer.next_id() - 2 * fringe::rib_size(nib.fringed);
  const bool left_turn = !std::signbit(joint.slope);
  Fan fan(nib, joint, true, writer);
  const auto outer = [&](std::uint32_t rib) { return left_turn ? fan.right(rib) : fan.left(rib); };
  const auto inner = [&](std::uint32_t rib) { return left_turn ? fan.left(rib) : fan.right(rib); };

  if (nib.style.join == Join::round) {
    const Vec2 in_normal = perpendicular(joint.in.edge.direction);
    const Vec2 out_normal = perpendicular(joint.out.edge.direction);
    const float v_rate = (left_turn ? -0.5F : 0.5F) / joint.section.rim;
    const auto uv_at = [&](Vec2 offset) { return Vec2{joint.u, 0.5F + length(offset) * v_rate}; };
    fan.add_arc(left_turn ? -in_normal : out_normal, left_turn ? -out_normal : in_normal, uv_at);
  }
  // A bevel's fringe can reach back past the joint itself, and the hub must stay behind it.
  const Vec2 bisector = fringe::edge_between(joint.out.edge.direction, joint.in.edge.direction).direction;
  const float clearance = dot(writer.vertex(outer(in).core).position - joint.position, bisector);
  const bool on_inner_corner = trimmed && !nib.style.textured;
  const std::uint32_t hub =
      on_inner_corner ? inner(in).core : fan.add_core(bisector * std::min(clearance, 0.0F), {joint.u, 0.5F});
  const std::uint32_t out = fan.finish();

  const std::uint32_t from = left_turn ? in : out;
  const std::uint32_t to = left_turn ? out : in;
  fan.sweep(hub, outer(from), outer(to));
  if (!on_inner_corner) {
    writer.add_triangle_if_upright(hub, inner(from).core, outer(from).core);
    writer.add_triangle_if_upright(hub, outer(to).core, inner(to).core);
  }
}

void round_cap(const Nib& nib, const Joint& joint, Vec2 direction, bool at_end, MeshWriter& writer) {
  Fan fan(nib, joint, !at_end, writer);
  const Vec2 normal = perpendicular(direction);
  const auto uv_at = [&](Vec2 offset) {
    return Vec2{joint.u + dot(offset, direction) * joint.u_rate,
                0.5F + 0.5F * dot(offset, normal) / joint.section.rim};
  };
  fan.add_arc(at_end ? -normal : normal, at_end ? normal : -normal, uv_at);
  const std::uint32_t rib = fan.finish();
  const Side from = at_end ? fan.right(rib) : fan.left(rib);
  fan.sweep(from.core, from, at_end ? fan.left(rib) : fan.right(rib));
}

}  // namespace hariko::stroke
