#include "destructible/shatter.h"

#include "core/random.h"
#include "core/trigonometry.h"

namespace hariko::cells {
namespace {

constexpr int rim_sides = 24;
constexpr double golden_angle = 2.399963229728653;

[[nodiscard]] bool append_rim(double radius, Buffer<Point>& points) {
  for (int i = 0; i < rim_sides; ++i) {
    if (!points.push(reproducible::direction(2 * pi * i / rim_sides) * radius)) {
      return false;
    }
  }
  return true;
}

/// Keeps the part of a convex ring that is nearer to `site` than to `rival`, by half a gap.
[[nodiscard]] bool trim(Buffer<Point>& ring, Point site, Point rival, Buffer<Point>& spare) {
  const Point towards = (rival - site) / length(rival - site);
  const double limit = dot(towards, (site + rival) / 2) - gap_steps / 2;
  spare.clear();
  if (!spare.reserve(2 * ring.size())) {
    return false;
  }
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Point a = ring[(i == 0 ? ring.size() : i) - 1];
    const double past_a = dot(towards, a) - limit;
    const double past_b = dot(towards, ring[i]) - limit;
    if ((past_a > 0) != (past_b > 0)) {
      spare.push_reserved(a + (ring[i] - a) * (past_a / (past_a - past_b)));
    }
    if (!(past_b > 0)) {
      spare.push_reserved(ring[i]);
    }
  }
  ring.swap(spare);
  return true;
}

struct Site {
  Point point;
  double radius;
};

/// Whether no corner of the ring is within a gap of being nearer to `rival`. Takes no square root.
bool is_clear_of(std::span<const Point> ring, Point site, Point rival) {
  const Point apart = rival - site;
  const double limit = dot(apart, (site + rival) / 2) - gap_steps * (std::abs(apart.x) + std::abs(apart.y));
  return std::all_of(ring.begin(), ring.end(), [&](Point corner) { return dot(apart, corner) < limit; });
}

/// Tries the rivals in order of their difference in radius, for as long as they could reach the ring.
[[nodiscard]] bool trim_to_site(Buffer<Point>& ring, std::span<const Site> sites, std::size_t own,
                                Buffer<Point>& spare) {
  const Point site = sites[own].point;
  double reach = INFINITY;
  for (std::size_t apart = 1, open = 1; open > 0; ++apart) {
    open = 0;
    for (const std::size_t i : {own - apart, own + apart}) {
      if (i >= sites.size() || std::abs(sites[i].radius - sites[own].radius) > reach) {
        continue;
      }
      ++open;
      const Point rival = sites[i].point;
      if (dot(rival - site, rival - site) > reach * reach || is_clear_of(ring.span(), site, rival)) {
        continue;
      }
      if (!trim(ring, site, rival, spare)) {
        return false;
      }
      double furthest = 0;
      for (const Point corner : ring) {
        furthest = std::max(furthest, dot(corner - site, corner - site));
      }
      reach = 2 * std::sqrt(furthest) + gap_steps;
    }
  }
  return true;
}

}  // namespace

Status draw_cracks(const ShatterOptions& options, double spread, double rim, exact::RingList& out) {
  const Allocator* allocator = out.points.allocator();
  Buffer<Site> sites(allocator);
  Buffer<Point> cell(allocator);
  Buffer<Point> spare(allocator);
  // A jittered spiral, evenly spaced in radius: crowded at the centre, with no two sites together.
  Random random(options.seed);
  const double start = random.uniform(0, 2 * pi);
  for (int i = 0; i < options.pieces; ++i) {
    const double radius = spread * (i + random.uniform(0.2, 0.9)) / options.pieces;
    const double angle = start + golden_angle * i + random.uniform(-0.5, 0.5);
    HARIKO_GROW(sites.push({reproducible::direction(angle) * radius, radius}));
  }
  out.clear();
  HARIKO_GROW(append_rim(rim + gap_steps / 2, out.points) && out.close_ring());
  Buffer<Point> whole(allocator);
  HARIKO_GROW(append_rim(rim - gap_steps / 2, whole));
  for (std::size_t i = 0; i < sites.size(); ++i) {
    HARIKO_GROW(cell.assign(whole.span()) && trim_to_site(cell, sites.span(), i, spare));
    HARIKO_GROW(out.points.append(cell.span()) && out.close_ring());
  }
  return {};
}

}  // namespace hariko::cells
