#include "frame/band.h"

#include "frame/link.h"

namespace hariko::frame {
namespace {

Vec2 middle_of(const Rung& rung) {
  return (rung.points[outer] + rung.points[inner]) * 0.5F;
}

Rung between(const Rung& from, const Rung& to, float fraction) {
  Rung rung;
  for (const std::size_t edge : {outer, inner}) {
    rung.points[edge] = from.points[edge] + (to.points[edge] - from.points[edge]) * fraction;
    rung.colors[edge] = fringe::blend(from.colors[edge], to.colors[edge], fraction);
  }
  rung.distance = from.distance + (to.distance - from.distance) * fraction;
  return rung;
}

/// A band thinner than its fringe fades, and the fill has half of what it leaves of the pixel.
Color core_color(Color band, Color fill, float thickness, float fringe_width) {
  const Color faded = fringe::faded(band, thickness, fringe_width);
  if (fill.a == 0 || thickness >= fringe_width) {
    return faded;
  }
  const int filled = fringe::faded(fill, (fringe_width - thickness) / 2, fringe_width).a;
  const int alpha = std::clamp(faded.a + filled, 1, 255);
  Color mixed = fringe::blend(faded, fill, static_cast<float>(filled) / static_cast<float>(alpha));
  mixed.a = static_cast<std::uint8_t>(alpha);
  return mixed;
}

}  // namespace

void Band::measure() {
  rungs[0].distance = 0;
  for (std::size_t i = 1; i < rungs.size(); ++i) {
    rungs[i].distance = rungs[i - 1].distance + length(middle_of(rungs[i]) - middle_of(rungs[i - 1]));
  }
}

/// Keeps the part between two distances, which on a closed band may run into a second lap.
Status Band::reveal(float from, float to) {
  const float total = rungs.back().distance;
  // A cut beside a rung would leave a segment too short to have a direction.
  const float near = total * 0x1p-14F;
  spare_.clear();
  HARIKO_GROW(spare_.reserve(2 * rungs.size() + 2));
  for (int lap = 0; lap < (closed_ ? 2 : 1); ++lap) {
    const float lap_start = static_cast<float>(lap) * total;
    for (std::size_t i = 0; i + 1 < rungs.size(); ++i) {
      const float start = lap_start + rungs[i].distance;
      const float stop = lap_start + rungs[i + 1].distance;
      if (stop <= from + near || start >= to - near) {
        continue;
      }
      const auto keep = [&](const Rung& end, bool cut, float at) {
        spare_.push_reserved(cut ? between(rungs[i], rungs[i + 1], (at - start) / (stop - start)) : end);
        spare_.back().distance += lap_start;
      };
      if (spare_.empty()) {
        keep(rungs[i], from > start, from);
      }
      keep(rungs[i + 1], to < stop, to);
    }
  }
  closed_ = false;
  HARIKO_GROW(rungs.assign(spare_.span()));
  return {};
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
    const float end = thickness_at(to, along);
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

/// Where points repeat, the first of them turns the corner and the rest wait at its far side.
void Band::offset_ring(std::span<Corner> ring) const {
  const auto has_length = [](const Corner& corner) { return corner.edge.length > 0; };
  const auto first = std::find_if(ring.begin(), ring.end(), has_length);
  if (first == ring.end()) {
    return;
  }
  const std::size_t start = first - ring.begin();
  const auto at = [&](std::size_t i) -> Corner& { return ring[i < ring.size() ? i : i - ring.size()]; };
  for (std::size_t in = start; in < start + ring.size();) {
    std::size_t out = in + 1;
    while (!has_length(at(out))) {
      ++out;
    }
    const Corner& before = at(in);
    const Corner& after = at(out);
    const fringe::Offset core =
        fringe::offset_corner(before.edge, before.end_inset, after.edge, after.start_inset);
    const fringe::Offset rim = fringe::offset_corner(before.edge, before.end_inset - fringe_, after.edge,
                                                     after.start_inset - fringe_);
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
  const auto inset = [&](float thickness) { return std::min(thickness, fringe_) / 2; };
  for (std::size_t i = 0; i < segments; ++i) {
    const auto edge_of = [&](std::size_t from, std::size_t to, std::size_t edge) {
      const Vec2 position = rungs[from].points[edge];
      return Corner{position, fringe::edge_between(position, rungs[to].points[edge]),
                    inset(thicknesses_[i][from - i]), inset(thicknesses_[i][to - i])};
    };
    corners_[i] = edge_of(i, i + 1, 1 - left_);
    corners_[side + segments - 1 - i] = edge_of(i + 1, i, left_);
  }
  if (closed_) {
    offset_ring(corners_.span().first(side));
    offset_ring(corners_.span().last(side));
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
  offset_ring(corners_.span());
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
  Rib rib;
  for (const bool left : {true, false}) {
    const std::size_t edge = left ? left_ : 1 - left_;
    const Corner& corner = corner_of(index, left);
    const Vec2 fringe::Offset::* end =
        (leaving != left) != beyond ? &fringe::Offset::out : &fringe::Offset::in;
    const Color core = core_color(rung.colors[edge], fill_, thicknesses_[segment][leaving ? 0 : 1], fringe_);
    const Color rim = edge == inner ? inner_rim_color(core, fill_) : fringe::transparent(core);
    rib[left ? 0 : 3] = {corner.position + corner.rim.*end, rim, options_->texel};
    rib[left ? 1 : 2] = {corner.position + corner.core.*end, core, options_->texel};
  }
  if (options_->textured) {
    const Vec2 forward =
        fringe::edge_between(middle_of(rungs[segment]), middle_of(rungs[segment + 1])).direction;
    for (std::size_t k = 0; k < rib.size(); ++k) {
      // Measured along its own segment, U does not shear at a corner.
      const float along = rung.distance + dot(rib[k].position - middle_of(rung), forward);
      rib[k].uv = {options_->texture_offset + along * u_rate_, (k < 2) == (left_ == outer) ? 1.0F : 0.0F};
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
      const auto ids = fringe::end_fringe(writer.next_id() - fringe::rib_size(true), at_end);
      add_quad({ids[0], ids[1], ids[2], ids[5]}, false, writer);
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
    vertex.uv.x += options_->textured ? rungs.back().distance * u_rate_ : 0;
  }
  return add_rib(closing, true, writer);
}

Status Band::write(bool closed, const FrameOptions& options, float fringe, Buffer<Vec2>& inner_rim,
                   MeshWriter& writer) {
  options_ = &options;
  fringe_ = fringe;
  closed_ = closed && rungs.size() > 2;
  HARIKO_GROW(!closed_ || rungs.push(rungs[0]));
  measure();
  const float total = rungs.back().distance;
  const float shown = options.reveal_to - options.reveal_from;
  if (total == 0 || shown <= 0) {
    return {};
  }
  u_rate_ = options.texture_rate == 0 ? 1 / total : options.texture_rate;
  u_rate_ = closed_ ? static_cast<float>(fringe::seamless_rate(u_rate_, total)) : u_rate_;
  left_ = doubled_area() >= 0 ? inner : outer;
  if (closed_ ? shown < 1 : options.reveal_from > 0 || options.reveal_to < 1) {
    const float from = options.reveal_from - (closed_ ? std::floor(options.reveal_from) : 0);
    HARIKO_TRY(reveal(from * total, (from + shown) * total));
  }
  if (rungs.empty()) {
    return {};
  }
  fill_ = closed_ ? options.fill : fringe::transparent({});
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
