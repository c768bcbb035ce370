#include "destructible/pieces.h"

namespace hariko::cells {
namespace {

/// Summed about the ring's own first corner, where little cancels, and then moved to the origin.
Mass mass_of(Region ring) {
  const GridPoint reference = ring[0].from;
  std::uint64_t twice_area = 0;
  Point first_moment;
  double second_moment = 0;
  for (const Edge& edge : ring) {
    const GridPoint a = edge.from - reference;
    const GridPoint b = edge.to - reference;
    const auto weight = static_cast<double>(cross(a, b));
    twice_area += static_cast<std::uint64_t>(cross(a, b));
    first_moment = first_moment + (a + b).real() * weight;
    second_moment += static_cast<double>(dot(a, a + b) + dot(b, b)) * weight;
  }
  const double area = static_cast<double>(static_cast<std::int64_t>(twice_area)) / 2;
  const Point shift = reference.real();
  const Point moment = first_moment / 6 + shift * area;
  const double polar = second_moment / 12 + dot(shift, first_moment / 3 + shift * area);
  return {static_cast<std::int64_t>(twice_area), 0, ExactSum(moment.x), ExactSum(moment.y), ExactSum(polar)};
}

bool touches(const Edge& edge, const GridBox& box) {
  if (!edge.box().overlaps(box)) {
    return false;
  }
  std::int64_t lowest = INT64_MAX;
  std::int64_t highest = INT64_MIN;
  for (const Edge& side : box_ring(box)) {
    lowest = std::min(lowest, turn(edge.from, edge.to, side.from));
    highest = std::max(highest, turn(edge.from, edge.to, side.from));
  }
  return lowest <= 0 && highest >= 0;
}

}  // namespace

std::uint32_t piece_at(Region region, GridPoint point) {
  std::uint32_t piece = none;
  std::int64_t smallest = INT64_MAX;
  for_each_ring(region, [&](std::uint32_t begin, std::uint32_t end) {
    const Region ring = region.subspan(begin, end - begin);
    if (encloses(ring, point) && std::abs(twice_area(ring)) < smallest) {
      smallest = std::abs(twice_area(ring));
      piece = twice_area(ring) > 0 ? ring[0].piece : none;
    }
  });
  return piece;
}

Pieces::Pieces(const Allocator* allocator) : anchors(allocator), pieces_(allocator), loops_(allocator) {}

void Pieces::discard(std::uint32_t id) {
  pieces_[id] = {.island = std::exchange(free_, id)};
}

void Pieces::clear() {
  pieces_.clear();
  free_ = none;
}

/// The smallest outer ring around a hole. One that touches the hole is inside it, and so smaller.
std::uint32_t Pieces::owner_of(const Loop& hole) const {
  const Loop* owner = nullptr;
  for (const Loop& loop : loops_) {
    const std::int64_t size = loop.mass.twice_area;
    if (size > -hole.mass.twice_area && (owner == nullptr || size < owner->mass.twice_area) &&
        encloses(loop.edges, hole.edges[0].from)) {
      owner = &loop;
    }
  }
  return owner == nullptr ? none : owner->piece;
}

Status Pieces::label(std::uint32_t cell, std::span<Edge> region, Buffer<std::uint32_t>& made,
                     Buffer<Descent>& descents) {
  const std::size_t most_rings = region.size() / 2;
  loops_.clear();
  HARIKO_GROW(loops_.reserve(most_rings) && pieces_.reserve_more(most_rings) &&
              made.reserve_more(most_rings) && descents.reserve_more(region.size()));
  const std::size_t first_made = made.size();
  for_each_ring(region, [&](std::uint32_t begin, std::uint32_t end) {
    Loop loop = {region.subspan(begin, end - begin), mass_of(region.subspan(begin, end - begin)), none};
    if (loop.mass.twice_area > 0) {
      if (free_ == none) {
        pieces_.push_reserved({});
        discard(static_cast<std::uint32_t>(pieces_.size() - 1));
      }
      loop.piece = std::exchange(free_, pieces_[free_].island);
      pieces_[loop.piece] = {.cell = cell};
      made.push_reserved(loop.piece);
    }
    loops_.push_reserved(loop);
  });
  for (const Loop& loop : loops_) {
    const std::uint32_t piece = loop.piece != none              ? loop.piece
                                : made.size() == first_made + 1 ? made.back()
                                                                : owner_of(loop);
    if (piece == none) {
      return invalid_input("a hole lies outside the solid");
    }
    pieces_[piece].mass.add(loop.mass);
    std::uint32_t last_source = none;
    for (Edge& edge : loop.edges) {
      if (edge.piece == none) {
        pieces_[piece].is_cut |= !edge.is(Edge::portal);
      } else if (edge.piece != last_source) {
        descents.push_reserved({piece, last_source = edge.piece});
      }
      edge.piece = piece;
    }
  }
  return {};
}

bool Pieces::is_anchored(std::uint32_t id, const Cell& cell) const {
  const Region region = cell.region();
  return std::any_of(anchors.begin(), anchors.end(), [&](const GridBox& anchor) {
    const auto reaches = [&](const Edge& edge) { return edge.piece == id && touches(edge, anchor); };
    return anchor.overlaps(cell.box) &&
           (std::any_of(region.begin(), region.end(), reaches) || piece_at(region, anchor.min) == id);
  });
}

}  // namespace hariko::cells
