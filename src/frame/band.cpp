#include "frame/band.h"

namespace hariko::frame {
namespace {

Rung between(const Rung& from, const Rung& to, float fraction) {
  return {frame::between(from.points, to.points, fraction), frame::between(from.colors, to.colors, fraction),
          from.distance + (to.distance - from.distance) * fraction};
}

}  // namespace

/// As a slot's is: twice the area within the inner edge, over that edge's length.
float Band::hole_width() const {
  double doubled = 0;
  float around = 0;
  for (std::size_t i = 1; i < rungs.size(); ++i) {
    const Vec2 from = rungs[i - 1].points[inner];
    const Vec2 to = rungs[i].points[inner];
    doubled += hariko::doubled_area(rungs[0].points[inner], from, to);
    around += length(to - from);
  }
  return static_cast<float>(std::abs(doubled)) / std::max(around, 1e-18F);
}

/// Adds a rung wherever the band becomes thinner than its fringe, as that is where it starts to fade.
Status Band::split_where_thin() {
  constexpr float least_piece = 1.0F / 1024;
  spare_.clear();
  thicknesses_.clear();
  HARIKO_GROW(spare_.reserve(2 * rungs.size()) && thicknesses_.reserve(2 * rungs.size()));
  spare_.push_reserved(rungs[0]);
  for (std::size_t i = 1; i < rungs.size(); ++i) {
    const PlacedPair& from = rungs[i - 1].points;
    const PlacedPair& to = rungs[i].points;
    const PlacedPair along = {fringe::edge_between(from[outer], to[outer]).direction,
                              fringe::edge_between(from[inner], to[inner]).direction};
    float start = thickness_at(from, along);
    float end = thickness_at(to, along);
    // A repeated pair has no direction to be thick across, and carries on as it was.
    if (along == PlacedPair{}) {
      start = end = thicknesses_.empty() ? fringe_ : thicknesses_.back()[1];
    }
    if ((start - fringe_) * (end - fringe_) < 0 && std::min(start, end) < 0.99F * fringe_) {
      const float fraction = std::clamp((fringe_ - start) / (end - start), least_piece, 1 - least_piece);
      const float thickness = start + (end - start) * fraction;
      spare_.push_reserved(between(rungs[i - 1], rungs[i], fraction));
      thicknesses_.push_reserved({start, thickness});
      start = thickness;
    }
    spare_.push_reserved(rungs[i]);
    thicknesses_.push_reserved({start, end});
  }
  HARIKO_GROW(rungs.assign(spare_.span()));
  return {};
}

/// Positive when the inner edge is on the left.
double Band::doubled_area() const {
  double sum = 0;
  for (std::size_t i = 1; i < rungs.size(); ++i) {
    const auto& from = rungs[i - 1].points;
    const auto& to = rungs[i].points;
    sum += hariko::doubled_area(from[outer], to[outer], to[inner]);
    sum += hariko::doubled_area(from[outer], to[inner], from[inner]);
  }
  return sum;
}

/// Where points repeat, the first of them turns the corner and the rest wait at its far side. So do points
/// too close for the rim to go round, which would pull it in all along the edges beside them.
void Band::offset_ring(std::span<Corner> ring, float rim_width) const {
  const auto longest = std::max_element(ring.begin(), ring.end(), [](const Corner& a, const Corner& b) {
    return a.edge.length < b.edge.length;
  });
  if (longest->edge.length == 0) {
    return;
  }
  const std::size_t start = longest - ring.begin();
  const std::size_t stop = start + ring.size();
  const auto at = [&](std::size_t i) -> Corner& { return ring[i < ring.size() ? i : i - ring.size()]; };
  const float quarter_circle = 1.6F * rim_width;
  for (std::size_t in = start; in < stop;) {
    std::size_t out = in + 1;
    for (float passed = at(out).edge.length; out < stop && passed <= quarter_circle;) {
      passed += at(++out).edge.length;
    }
    const Corner& before = at(in);
    const Corner& after = at(out);
    const fringe::Offset core =
        fringe::offset_corner(before.edge, before.end_inset, after.edge, after.start_inset);
    const fringe::Offset rim = fringe::offset_corner(before.edge, -rim_width, after.edge, -rim_width);
    for (std::size_t i = in + 1; i <= out; ++i) {
      at(i).core = {i == in + 1 ? core.in : core.out, core.out};
      at(i).rim = {i == in + 1 ? rim.in : rim.out, rim.out};
    }
    in = out;
  }
}

Status Band::trace_outline() {
  const std::size_t segments = thicknesses_.size();
  const std::size_t side = closed_ ? segments : segments + 1;
  HARIKO_GROW(corners_.resize(2 * side));
  for (std::size_t i = 0; i < segments; ++i) {
    const auto edge_of = [&](std::size_t from, std::size_t to, std::size_t edge) {
      const Vec2 position = rungs[from].points[edge];
      // In a thin band the two cores would cross, so they change places.
      const auto inset = [&](std::size_t rung) {
        return fringes_[edge] / 2 - std::max(fringe_ - thicknesses_[i][rung - i], 0.0F);
      };
      return Corner{position, fringe::edge_between(position, rungs[to].points[edge]), inset(from), inset(to)};
    };
    corners_[i] = edge_of(i, i + 1, 1 - left_);
    corners_[side + segments - 1 - i] = edge_of(i + 1, i, left_);
  }
  if (closed_) {
    offset_ring(corners_.span().first(side), fringes_[1 - left_] / 2);
    offset_ring(corners_.span().last(side), fringes_[left_] / 2);
    return {};
  }
  // The insets beside an end already fit its width, so its length need not hold them back.
  const auto end_of = [&](const Rung& rung, std::size_t from) {
    fringe::Edge<float> edge = fringe::edge_between(rung.points[from], rung.points[1 - from]);
    edge.length += edge.length > 0 ? 2 * fringe_ : 0;
    return Corner{rung.points[from], edge, fringe_ / 2, fringe_ / 2};
  };
  corners_[side - 1] = end_of(rungs.back(), 1 - left_);
  corners_.back() = end_of(rungs[0], left_);
  offset_ring(corners_.span(), fringe_ / 2);
  return {};
}

const Band::Corner& Band::corner_of(std::size_t rung, bool left) const {
  const std::size_t side = corners_.size() / 2;
  const std::size_t along = left ? thicknesses_.size() - rung : rung;
  return corners_[(left ? side : 0) + (along == side ? 0 : along)];
}

/// The rib on which `segment` starts, if `leaving`, or ends; or the one `beyond` that, across any sharp
/// corner.
Band::Rib Band::rib_at(std::size_t segment, bool leaving, bool beyond) const {
  const std::size_t index = leaving ? segment : segment + 1;
  const Rung& rung = rungs[index];
  const float thickness = thicknesses_[segment][leaving ? 0 : 1];
  const PairColors cores = core_colors(rung.colors, fill_, thickness < fringe_ ? thickness / fringe_ : 1);
  Rib rib;
  for (const bool left : {true, false}) {
    const std::size_t edge = left ? left_ : 1 - left_;
    const Corner& corner = corner_of(index, left);
    const Vec2 fringe::Offset::* end =
        (leaving != left) != beyond ? &fringe::Offset::out : &fringe::Offset::in;
    const Color rim = edge == inner ? inner_rim_color(cores[edge], fill_) : fringe::transparent(cores[edge]);
    rib[left ? 0 : 3] = {corner.position + corner.rim.*end, rim, texel_};
    rib[left ? 1 : 2] = {corner.position + corner.core.*end, cores[edge], texel_};
  }
  if (texture_ != nullptr) {
    const Vec2 forward =
        fringe::edge_between(middle_of(rungs[segment].points), middle_of(rungs[segment + 1].points))
            .direction;
    for (std::size_t k = 0; k < rib.size(); ++k) {
      rib[k].uv = {texture_->u_at(rung.distance, rib[k].position - middle_of(rung.points), forward),
                   (k < 2) == (left_ == outer) ? 1.0F : 0.0F};
    }
  }
  return rib;
}

Status Band::add_rib(const Rib& rib, bool linked, MeshWriter& writer) {
  if (linked && rib == last_rib_) {
    return {};
  }
  last_rib_ = rib;
  const bool fringed = fringe_ > 0;
  const std::uint32_t size = fringe::rib_size(fringed);
  // A link, and the fringe of an end.
  HARIKO_TRY(writer.reserve(size, fringe::link_size(fringed) + 6, linked ? size : 0));
  const std::uint32_t next = writer.next_id();
  for (const Vertex& vertex : std::span(rib).subspan(fringed ? 0 : 1, size)) {
    writer.add_vertex(vertex.position, vertex.color, vertex.uv);
  }
  if (linked) {
    add_link(next - size, next, size, false, writer);
  }
  return {};
}

Status Band::write_ribs(MeshWriter& writer) {
  const auto add_end_fringe = [&](bool at_end) {
    if (!closed_ && fringe_ > 0) {
      add_end(writer.next_id() - fringe::rib_size(true), at_end, false, writer);
    }
  };
  const std::size_t segments = thicknesses_.size();
  HARIKO_TRY(add_rib(rib_at(0, true, !closed_), false, writer));
  add_end_fringe(false);
  for (std::size_t segment = 0; segment < segments; ++segment) {
    HARIKO_TRY(add_rib(rib_at(segment, true), true, writer));
    HARIKO_TRY(add_rib(rib_at(segment, false), true, writer));
  }
  HARIKO_TRY(add_rib(rib_at(segments - 1, false, !closed_), true, writer));
  add_end_fringe(true);
  if (!closed_) {
    return {};
  }
  Rib closing = rib_at(0, true);
  for (Vertex& vertex : closing) {
    vertex.uv.x += texture_ != nullptr ? rungs.back().distance * texture_->rate : 0;
  }
  return add_rib(closing, true, writer);
}

Status Band::write(const Track& track, const Paint& paint, const Texture* texture, Buffer<Vec2>& inner_rim,
                   MeshWriter& writer) {
  texture_ = texture;
  texel_ = paint.texel;
  fill_ = paint.fill;
  closed_ = track.closed;
  // A hole that has all but closed narrows its fringe with it, or it would leave a seam.
  fringes_ = {track.fringe, closed_ ? std::min(track.fringe, hole_width()) : track.fringe};
  fringe_ = (fringes_[outer] + fringes_[inner]) / 2;
  left_ = doubled_area() >= 0 ? inner : outer;
  HARIKO_TRY(split_where_thin());
  HARIKO_TRY(trace_outline());
  for (std::size_t i = 0; fill_.a > 0 && i < corners_.size() / 2; ++i) {
    const Corner& corner = corners_[left_ == inner ? corners_.size() / 2 + i : i];
    HARIKO_GROW(inner_rim.push(corner.position + corner.rim.in) &&
                inner_rim.push(corner.position + corner.rim.out));
  }
  return write_ribs(writer);
}

}  // namespace hariko::frame
