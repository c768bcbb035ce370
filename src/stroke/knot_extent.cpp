#include "stroke/knot_extent.h"

#include <algorithm>

namespace hariko::stroke {
namespace {

/// An outline has no holes, so it ends before the line can have gone round one: that is, swept half of a
/// disc as wide as itself and come back near.
std::size_t piece_size(std::span<const Station> stations) {
  // Twice the area that the line has swept, seen from each station.
  std::array<float, most_piece_stations> swept;
  std::array<float, most_piece_stations> x;
  std::array<float, most_piece_stations> y;
  std::array<float, most_piece_stations> lengths;
  float thinnest = stations[0].half_width();
  float widest = 0;
  for (std::size_t last = 0; last < stations.size(); ++last) {
    const Station& added = stations[last];
    thinnest = std::min(thinnest, added.half_width());
    widest = std::max(widest, added.section.rim);
    const Vec2 step = added.in.direction * added.in.length;
    const float half_disc = 3 * thinnest * thinnest;
    const float reach_back = 2 * widest + added.in.length;
    unsigned encloses = 0;
    for (std::size_t i = 0; i + 2 < last; ++i) {
      const Vec2 chord = added.position - Vec2{x[i], y[i]};
      const float near = reach_back + lengths[i];
      swept[i] += std::abs(cross(chord, step));
      encloses |= (swept[i] > half_disc ? 1U : 0U) & (dot(chord, chord) < near * near ? 1U : 0U);
    }
    if (encloses != 0) {
      return last;
    }
    if (last >= 2) {
      swept[last - 2] = std::abs(cross(added.position - stations[last - 2].position, step));
    }
    x[last] = added.position.x;
    y[last] = added.position.y;
    lengths[last] = added.out.length;
  }
  return stations.size();
}

/// How far the turns nearby reach over the middle of the segment that leaves `from`.
float reach_over(const Station* from) {
  const float rim = from->section.rim;
  return std::max({std::abs(from->slope) * rim, std::abs(from[1].slope) * rim,
                   std::abs(from[-1].slope) * rim - from->in.length}) -
         from->out.length / 2;
}

}  // namespace

Station* find_parting(std::span<Station> stations, std::size_t most) {
  const std::size_t size = piece_size(stations.first(std::min(stations.size(), most)));
  if (size == stations.size()) {
    return nullptr;
  }
  Station* best = &stations[size - 2];
  for (Station& from : stations.first(size - 2).subspan((size + 2) / 3)) {
    best = reach_over(&from) < reach_over(best) ? &from : best;
  }
  return best;
}

CentreLine::CentreLine(const Nib& nib, const Path& path, std::ptrdiff_t node) : nib_(nib), path_(path) {
  const auto next =
      std::upper_bound(path.later_starts.begin(), path.later_starts.end(), static_cast<std::uint32_t>(node));
  first = next == path.later_starts.begin() ? 0 : static_cast<std::ptrdiff_t>(next[-1]);
  last = (next == path.later_starts.end() ? path.count : static_cast<std::ptrdiff_t>(*next)) - 1;
}

Vec2 CentreLine::position_at(std::ptrdiff_t i) const {
  const std::ptrdiff_t node = path_.closed ? i : std::clamp(i, first, last);
  return {path_.x[node], path_.y[node]};
}

fringe::Edge<float> CentreLine::edge_between(std::ptrdiff_t from, std::ptrdiff_t to) const {
  return fringe::edge_between(position_at(from), position_at(to));
}

Section CentreLine::section_at(std::ptrdiff_t i) const {
  return path_.rim == nullptr ? nib_.uniform : Section{path_.core[i], path_.rim[i], path_.color[i]};
}

/// True only for a joint of which the kernel makes one rib.
bool CentreLine::has_one_rib(std::ptrdiff_t i) const {
  std::array<fringe::Edge<float>, 2 * reach> edges;
  std::array<float, 3> slopes{};
  float rim = 0;
  for (std::ptrdiff_t k = 0; k < 2 * reach; ++k) {
    edges[k] = edge_between(i + k - reach, i + k - reach + 1);
    if (k > 0) {
      slopes[k - 1] = std::abs(fringe::slope(edges[k - 1].direction, edges[k].direction));
      rim = std::max(rim, section_at(i + k - reach).rim / safe_side);
    }
  }
  return is_mitred(nib_, slopes[1], rim) && (slopes[0] + slopes[1]) * rim < edges[1].length &&
         (slopes[1] + slopes[2]) * rim < edges[2].length;
}

std::ptrdiff_t CentreLine::seam_from(std::ptrdiff_t joint, std::ptrdiff_t step) const {
  const std::ptrdiff_t end = step < 0 ? std::max(first, path_.begins) : last;
  std::ptrdiff_t seam = end;
  // How far past the node in hand the corners behind it poke, and how far past the seam it lies.
  float poked = 0;
  float past_seam = 0;
  fringe::Edge<float> in = edge_between(joint - step, joint);
  for (std::ptrdiff_t i = joint; i != end; i += step) {
    const fringe::Edge<float> out = edge_between(i, i + step);
    const float rim = section_at(i).rim;
    const float poke =
        rim * (dot(in.direction, out.direction) < 0 ? 1 : std::abs(cross(in.direction, out.direction)));
    seam = poke > past_seam ? end : seam;
    if (seam == end && poked < 0 && has_one_rib(i)) {
      seam = i;
      past_seam = 0;
    }
    poked = std::max(poked, poke) - out.length;
    past_seam += out.length;
    if (seam != end && past_seam > rim) {
      break;
    }
    in = out;
  }
  return seam;
}

bool CentreLine::list_stations(std::ptrdiff_t from, std::ptrdiff_t to, Buffer<Station>& stations) const {
  stations.clear();
  if (!stations.reserve(to - from + 1)) {
    return false;
  }
  fringe::Edge<float> in = edge_between(from - 1, from);
  float u = 0;
  Section before = section_at(from);
  for (std::ptrdiff_t i = from; i <= to; ++i) {
    const Section section = section_at(i);
    if (section.color != before.color || std::abs(section.rim - before.rim) > in.length) {
      stations.clear();
      break;
    }
    const fringe::Edge<float> out = edge_between(i, i + 1);
    stations.push_reserved({position_at(i), section, path_.u == nullptr ? u : path_.u[i], in, out,
                            fringe::slope(in.direction, out.direction)});
    u += out.length * path_.u_rate;
    in = out;
    before = section;
  }
  return true;
}

}  // namespace hariko::stroke
