#include "stroke/shaper.h"

#include <algorithm>
#include <limits>

#include "stroke/inlining.h"
#include "stroke/kernel.h"

namespace hariko::stroke {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();
constexpr int taper_steps = 8;
constexpr int most_taper_pieces = 64;
/// In tolerances, the farthest from a node that a station is left out. Its bend would spread over a whole
/// segment.
constexpr float widest_gap = 8;
/// A change within this many steps, of two such gaps each, is steep: it shows if a gap's worth spreads.
constexpr double steep_steps = 16;
/// In tolerances, a little over a fringe.
constexpr float dash_underlap = 32;

float between(float from, float to, float fraction) {
  return from + (to - from) * fraction;
}

Color between(Color from, Color to, float fraction) {
  return from == to ? from : fringe::blend(from, to, fraction);
}

template <class Key, class Value>
Value curve_at(std::span<const Key> keys, Value Key::* value, float at) {
  const auto after =
      std::partition_point(keys.begin(), keys.end(), [&](const Key& key) { return key.at < at; });
  if (after == keys.begin() || after == keys.end()) {
    return (after == keys.end() ? keys.back() : keys.front()).*value;
  }
  const Key& before = after[-1];
  return between(before.*value, (*after).*value, (at - before.at) / (after->at - before.at));
}

/// A steep stretch may lose its first or last key to a node nearby, so it has a station `step` past each.
template <class Key>
double next_key(std::span<const Key> keys, double span, double step, double after) {
  const auto* key = std::to_address(std::partition_point(
      keys.begin(), keys.end(), [&](const Key& passed) { return passed.at * span + step <= after; }));
  double next = never;
  for (const Key* const end = keys.data() + keys.size(); key != end && key->at * span - step < next; ++key) {
    const double at = key->at * span;
    const int steep_before = key != keys.data() && at - key[-1].at * span < steep_steps * step ? 1 : 0;
    const int steep_after = key + 1 != end && key[1].at * span - at < steep_steps * step ? 1 : 0;
    for (const double station : {at, at + step * (steep_before - steep_after)}) {
      next = station > after ? std::min(next, station) : next;
    }
  }
  return next;
}

/// Eases out, so that the taper meets the full width without a corner.
float taper(double from_end, float length) {
  if (from_end >= length) {
    return 1;
  }
  const auto fraction = static_cast<float>(std::max(from_end, 0.0) / length);
  return fraction * (2 - fraction);
}

double next_taper_step(double start, double length, double after) {
  if (length == 0 || after >= start + length) {
    return never;
  }
  for (int i = 0; i < taper_steps; ++i) {
    if (const double at = start + length * i / taper_steps; at > after) {
      return at;
    }
  }
  return start + length;
}

/// The kernel is several times faster on a path that has none of its own.
void drop_uniform_sections(const Nib& nib, Path& path) {
  float shortest_squared = max_stroke_extent;
  float magnitude = 0;
  // Backwards, to meet a taper at the end first.
  for (std::ptrdiff_t i = path.count - 1; i >= 0; --i) {
    if (path.rim[i] != nib.uniform.rim || path.color[i] != nib.uniform.color) {
      return;
    }
    const Vec2 step = {path.x[i] - path.x[i - 1], path.y[i] - path.y[i - 1]};
    shortest_squared = i == 0 ? shortest_squared : std::min(shortest_squared, dot(step, step));
    magnitude = std::max(magnitude, std::max(std::abs(path.x[i]), std::abs(path.y[i])));
  }
  path.shortest = std::sqrt(shortest_squared);
  path.magnitude = magnitude;
  path.core = path.rim = nullptr;
  path.color = nullptr;
}

}  // namespace

[[gnu::noinline]] bool Nodes::grow(std::size_t size) {
  // Overrun is loaded, though never used, and zeros keep that arithmetic fast.
  for (Buffer<float>* column : {&x, &y, &core, &rim, &u}) {
    const std::size_t old_size = column->size();
    if (!column->resize(std::max(size + size / 8, old_size))) {
      return false;
    }
    std::fill(column->begin() + old_size, column->end(), 0.0F);
  }
  return color.resize(size + size / 8);
}

Shaper::Shaper(const Nib& nib, Nodes& nodes, const Extent& extent, Buffer<Patch>* patches, Knots* knots)
    : nib_(&nib),
      nodes_(&nodes),
      patches_(patches),
      knots_(knots),
      extent_(extent),
      u_start_(nib.style.texture_offset) {
  const StrokeStyle& style = nib.style;
  if (style.texture_mode == TextureMode::tile) {
    u_rate_ = extent.closed ? fringe::seamless_rate(nib.texture_rate, extent.length) : nib.texture_rate;
  } else if (style.texture_mode == TextureMode::stretch) {
    const bool capped = !extent.closed && (style.cap != Cap::butt || extent.span == 0);
    const double cap = capped ? nib.uniform.rim : 0;
    u_rate_ = 1 / std::max<double>(extent.span + 2 * cap, nib.tolerance);
    u_start_ += cap * u_rate_;
  }
  nodes.later_starts.clear();
  start_dashes();
}

void Shaper::start_dashes() {
  dash_end_ = never;
  if (nib_->dash_period == 0) {
    return;
  }
  if (extent_.closed) {
    dash_scale_ = 1 / (fringe::seamless_rate(1 / nib_->dash_period, extent_.length) * nib_->dash_period);
  }
  const std::span<const float> dashes = nib_->style.dashes;
  const double turns = nib_->style.dash_offset / nib_->dash_period;
  double end = dashes[0] - (turns - std::floor(turns)) * nib_->dash_period;
  while (end < 0 || (end == 0 && dashes[dash_] > 0)) {
    dash_ = (dash_ + 1) % dashes.size();
    end += dashes[dash_];
  }
  dash_end_ = end * dash_scale_;
}

Shaper::Node Shaper::node_at(const StrokePoint& point, double at, double segments) const {
  const StrokeStyle& style = nib_->style;
  const double along = style.texture_mode == TextureMode::per_segment ? segments : at * u_rate_;
  Node node = {point.position, point.width * style.width, fringe::tinted(point.color, style.color),
               static_cast<float>(u_start_ + along)};
  if (!nib_->swells) {
    return node;
  }
  const auto fraction = [&] { return static_cast<float>(extent_.span > 0 ? at / extent_.span : 0.5); };
  if (!style.width_curve.empty()) {
    node.width =
        std::min(node.width * curve_at(style.width_curve, &WidthKey::width, fraction()), max_stroke_extent);
  }
  if (!style.color_curve.empty()) {
    node.color = fringe::tinted(node.color, curve_at(style.color_curve, &ColorKey::color, fraction()));
  }
  if (extent_.length > 0) {
    node.width *= taper(at, style.taper_start);
    node.width *= style.taper_end > 0 ? taper(extent_.length - at, style.taper_end) : 1;
  }
  return node;
}

/// The next distance at which a curve or a taper bends.
[[gnu::noinline]] double Shaper::next_station(double after) const {
  const StrokeStyle& style = nib_->style;
  const double step = 2 * widest_gap * nib_->tolerance;
  const auto stretch = [&](double taper) {
    return taper > 0 && taper < steep_steps * step ? taper + step : taper;
  };
  const double end = stretch(style.taper_end);
  return std::min({next_key(style.width_curve, extent_.span, step, after),
                   next_key(style.color_curve, extent_.span, step, after),
                   next_taper_step(0, stretch(style.taper_start), after),
                   next_taper_step(extent_.length - end, end, after)});
}

Status Shaper::add(std::span<const StrokePoint> points, MeshWriter& writer) {
  const bool direct = nib_->plain && !nib_->style.textured;
  for (std::size_t i = 0; i < points.size();) {
    HARIKO_TRY(add_point(points[i++], writer));
    if (direct && last_node_.width >= nib_->style.fringe) {
      HARIKO_GROW(nodes_->hold(first_ + count_ + points.size() - i));
      i += add_straight(points.subspan(i));
    }
  }
  return {};
}

Status Shaper::close(const StrokePoint* points, MeshWriter& writer) {
  StrokePoint point = *points;
  HARIKO_TRY(add({&point, 1}, writer));
  if (nib_->dash_period == 0 || count_ <= dash_start_ + 1) {
    return {};
  }
  // A dash across the first point runs on a little under its other part, to have a join and no seam.
  while (repeats(*nib_, point.position, points->position)) {
    ++points;
  }
  const fringe::Edge<float> edge = fringe::edge_between(point.position, points->position);
  point.position = point.position + edge.direction * std::min(edge.length, dash_underlap * nib_->tolerance);
  return add({&point, 1}, writer);
}

/// What `add_point` does while each point is one node and none fades, with the state in registers.
std::size_t Shaper::add_straight(std::span<const StrokePoint> points) {
  const float width = nib_->style.width;
  const float fringe = nib_->style.fringe;
  const float repeat = nib_->repeat_distance * nib_->repeat_distance;
  const Color tint = nib_->style.color;
  const Columns columns = nodes_->columns();
  const double u_start = u_start_;
  const double u_rate = u_rate_;
  double distance = distance_;
  Vec2 last = last_point_.position;
  std::size_t taken = 0;
  for (std::ptrdiff_t at = first_ + count_; taken < points.size(); ++taken, ++at) {
    const StrokePoint point = points[taken];
    if (dot(point.position - last, point.position - last) <= repeat || point.width * width < fringe) {
      break;
    }
    distance += distance_between(last, point.position);
    last = point.position;
    columns.set(at, last, section_of(point.width * width, fringe::tinted(point.color, tint), fringe),
                static_cast<float>(u_start + distance * u_rate));
  }
  if (taken > 0) {
    last_point_ = points[taken - 1];
    last_node_ = node_at(last_point_, distance, 0);
    distance_ = distance;
    point_count_ += taken;
    count_ += static_cast<std::ptrdiff_t>(taken);
  }
  return taken;
}

HARIKO_WHOLE Status Shaper::add_point(const StrokePoint& point, MeshWriter& writer) {
  if (point_count_ > 0 && repeats(*nib_, last_point_.position, point.position)) {
    return {};
  }
  const double length = point_count_ > 0 ? distance_between(last_point_.position, point.position) : 0;
  const double stop = distance_ + length;
  if (std::min(station_, dash_end_) < stop) {
    HARIKO_TRY(add_stations(point, length, writer));
  }
  HARIKO_TRY(in_dash() ? add_node(node_at(point, stop, static_cast<double>(point_count_))) : Status{});
  last_point_ = point;
  distance_ = stop;
  ++point_count_;
  return {};
}

/// The nodes on the way to `point`, where a curve or a taper bends or a dash ends.
[[gnu::noinline]] Status Shaper::add_stations(const StrokePoint& point, double length, MeshWriter& writer) {
  const double start = distance_;
  const double stop = start + length;
  // A station beside a point would add nothing but a segment too short to have a direction.
  const double gap = std::max<double>(std::min<double>(length / 16, widest_gap * nib_->tolerance),
                                      std::max(least_step(point.position), least_step(last_point_.position)));
  for (double at = start;;) {
    station_ = station_ > at ? station_ : next_station(at);
    const double station = station_ > at + gap ? station_ : next_station(at + gap);
    at = std::min(station < stop - gap ? station : never, dash_end_);
    if (at >= stop) {
      return {};
    }
    const auto fraction = static_cast<float>((at - start) / length);
    const StrokePoint inside = {last_point_.position + (point.position - last_point_.position) * fraction,
                                between(last_point_.width, point.width, fraction),
                                between(last_point_.color, point.color, fraction)};
    const Node node = node_at(inside, at, static_cast<double>(point_count_ - 1) + fraction);
    HARIKO_TRY(in_dash() ? add_node(node) : Status{});
    HARIKO_TRY(at == dash_end_ ? cross_dash_end(node, writer) : Status{});
  }
}

[[gnu::noinline]] Status Shaper::cross_dash_end(const Node& node, MeshWriter& writer) {
  dash_ = (dash_ + 1) % nib_->style.dashes.size();
  dash_end_ += nib_->style.dashes[dash_] * dash_scale_;
  return in_dash() ? add_node(node) : end_dash(writer);
}

/// Between two nodes, width and alpha vary in straight lines and the texture is mapped by two flat
/// triangles. This adds the nodes that it takes for that to be right.
Status Shaper::add_node(const Node& node) {
  if (count_ == dash_start_) {
    return push(node);
  }
  const bool thin = std::min(last_node_.width, node.width) < nib_->style.fringe;
  if (node.width != last_node_.width && (thin || nib_->style.textured)) {
    HARIKO_TRY(add_pieces(node));
  }
  const bool made_up = nib_->dash_period > 0;
  return made_up && is_crowded(node.position, last_node_.position) ? Status{} : push(node);
}

[[gnu::noinline]] Status Shaper::add_pieces(Node node) {
  const float fringe = nib_->style.fringe;
  const Node from = last_node_;
  const float growth = node.width - from.width;
  const auto push_at = [&](float fraction) {
    const Vec2 position = from.position + (node.position - from.position) * fraction;
    if (is_crowded(position, last_node_.position) || is_crowded(position, node.position)) {
      return Status{};
    }
    return push({position, from.width + growth * fraction, between(from.color, node.color, fraction),
                 between(from.u, node.u, fraction)});
  };
  // Where the stroke stops narrowing and starts to fade.
  float thinning = (from.width - fringe) * (node.width - fringe) < 0 ? (fringe - from.width) / growth : 1;
  // The texture strays by a quarter of a piece's growth.
  const float wanted = nib_->style.textured ? std::abs(growth) / (16 * nib_->tolerance) : 0;
  const int pieces = 1 + static_cast<int>(std::min<float>(wanted, most_taper_pieces));
  for (int piece = 1; piece <= pieces; ++piece) {
    const float fraction = static_cast<float>(piece) / static_cast<float>(pieces);
    if (thinning < fraction) {
      HARIKO_TRY(push_at(thinning));
      thinning = 1;
    }
    HARIKO_TRY(piece < pieces ? push_at(fraction) : Status{});
  }
  return {};
}

float Shaper::least_step(Vec2 from) const {
  return nib_->tolerance + (std::abs(from.x) + std::abs(from.y)) * 0x1p-17F;
}

/// Whether rounding could turn the segment between two points of one straight line.
bool Shaper::is_crowded(Vec2 a, Vec2 b) const {
  const float least = least_step(a);
  return dot(a - b, a - b) <= least * least;
}

Status Shaper::push(const Node& node) {
  const std::size_t at = first_ + count_;
  HARIKO_GROW(nodes_->hold(at + 1));
  HARIKO_GROW(count_ != dash_start_ || count_ == 0 ||
              nodes_->later_starts.push(static_cast<std::uint32_t>(count_)));
  nodes_->columns().set(at, node.position, section_of(node.width, node.color, nib_->style.fringe), node.u);
  last_node_ = node;
  ++count_;
  return {};
}

[[gnu::noinline]] Status Shaper::write(std::ptrdiff_t last, bool closed, MeshWriter& writer) {
  if (last <= written_) {
    return {};
  }
  const auto padded = [&](auto& column) {
    pad(column.data() + first_, count_, closed);
    return column.data() + first_;
  };
  Path path = {.x = padded(nodes_->x),
               .y = padded(nodes_->y),
               .core = padded(nodes_->core),
               .rim = padded(nodes_->rim),
               .color = padded(nodes_->color),
               .u = padded(nodes_->u),
               .count = count_,
               .closed = closed,
               .u_rate = static_cast<float>(u_rate_),
               .later_starts = nodes_->later_starts.span(),
               .patches = patches_,
               .smooth_before = &smooth_before_};
  if (knots_ == nullptr) {
    HARIKO_TRY(HARIKO_KERNEL(write_joints)(*nib_, path, written_, last, writer));
  } else {
    drop_uniform_sections(*nib_, path);
    HARIKO_TRY(knots_->write(*nib_, path, writer));
  }
  written_ = last;
  return {};
}

Status Shaper::write_settled(MeshWriter& writer) {
  return write(count_ - reach, false, writer);
}

Status Shaper::end_run(bool closed, MeshWriter& writer) {
  HARIKO_TRY(write(count_, closed, writer));
  first_ += knots_ == nullptr ? count_ + 2 * reach : 0;
  count_ = written_ = dash_start_ = 0;
  nodes_->later_starts.clear();
  return {};
}

/// The dashes of a whole stroke are meshed many at a time.
Status Shaper::end_dash(MeshWriter& writer) {
  if (knots_ == nullptr || count_ >= static_cast<std::ptrdiff_t>(group_points)) {
    return end_run(false, writer);
  }
  dash_start_ = count_;
  return {};
}

Status Shaper::finish(MeshWriter& writer) {
  // A dash that has only just begun is not a dot, unless it was meant to be one.
  if (count_ == dash_start_ + 1 && distance_ > 0 && nib_->dash_period > 0 && nib_->style.dashes[dash_] > 0) {
    --count_;
    nodes_->later_starts.truncate(nodes_->later_starts.size() - (count_ > 0 ? 1 : 0));
  }
  return end_run(extent_.closed && nib_->dash_period == 0 && count_ > reach + 1, writer);
}

}  // namespace hariko::stroke
