#include "frame/mender.h"

#include "frame/link.h"
#include "polygon/ribs.h"

namespace hariko::frame {
namespace {

constexpr std::uint32_t rib_size = fringe::rib_size(true);

std::size_t previous_of(const Track& track, std::size_t pair) {
  return (pair == 0 ? track.pairs : pair) - 1;
}

std::size_t next_of(const Track& track, std::size_t pair) {
  return pair + 1 == track.pairs ? 0 : pair + 1;
}

/// A flipped link puts both of its corners in doubt, unless a sharp one accounts for it.
bool is_doubtful(const Track& track, std::size_t pair) {
  const auto has = [&](std::uint32_t TracedBlock::* flaw, std::size_t at) {
    return (track.blocks[at / block_pairs].*flaw >> at % block_pairs & 1U) != 0;
  };
  const std::size_t previous = previous_of(track, pair);
  return has(&TracedBlock::sharp, pair) ||
         (has(&TracedBlock::flipped, previous) && !has(&TracedBlock::sharp, previous)) ||
         (has(&TracedBlock::flipped, pair) && !has(&TracedBlock::sharp, next_of(track, pair)));
}

/// The two edges that leave a pair.
std::array<fringe::Edge<float>, 2> edges_from(const Track& track, std::size_t pair) {
  const TracedBlock& block = track.blocks[pair / block_pairs];
  const auto edge = [&](std::size_t lane) {
    return fringe::Edge<float>{block.steps[lane] * (1 / block.lengths[lane]), block.lengths[lane]};
  };
  return {edge(lane_of(pair, outer)), edge(lane_of(pair, inner))};
}

PlacedPair directions_of(const std::array<fringe::Edge<float>, 2>& edges) {
  return {edges[outer].direction, edges[inner].direction};
}

/// Whether a segment is longer than a fringe, runs the way of the track, and has room for both its
/// fringes.
bool is_plain(const Track& track, std::size_t pair, const std::array<fringe::Edge<float>, 2>& edges) {
  const PlacedPair from = pair_at(track.blocks, pair);
  const PlacedPair to = pair_at(track.blocks, next_of(track, pair));
  const PlacedPair along = directions_of(edges);
  const bool reversed = cross(to[inner] - from[outer], from[inner] - to[outer]) > 0;
  return std::min(edges[outer].length, edges[inner].length) > track.fringe && reversed == track.reversed &&
         (track.spread > 0 || std::min(thickness_at(from, along), thickness_at(to, along)) >= track.fringe);
}

}  // namespace

bool Mender::shape(const Track& track, Corner& corner) {
  const PlacedPair here = pair_at(track.blocks, corner.pair);
  const float way = track.reversed ? -1 : 1;
  const float half = way * track.fringe / 2;
  // These two are for the segments before the pair and after it.
  std::array<std::array<fringe::Edge<float>, 2>, 2> edges;
  std::array<float, 2> insets;
  for (std::size_t side = 0; side < 2; ++side) {
    const std::size_t slot = corner.pair + side == 0 ? track.lead_in() : corner.pair + side - 1;
    edges[side] = edges_from(track, slot);
    if (slot < track.links() ? !is_plain(track, slot, edges[side]) : edges[side][outer].length == 0) {
      return false;
    }
    insets[side] = half - way * track.spread * thickness_at(here, directions_of(edges[side]));
  }
  for (std::size_t k = 0; k < rib_size; ++k) {
    const std::size_t edge = k / 2;
    const bool core = k == 1 || k == 2;
    const float sign = k % 2 == 0 ? 1 : -1;
    const fringe::Offset offset = fringe::offset_corner(edges[0][edge], sign * (core ? insets[0] : half),
                                                        edges[1][edge], sign * (core ? insets[1] : half));
    corner.in[k] = here[edge] + offset.in;
    corner.out[k] = here[edge] + offset.out;
  }
  return true;
}

Result<bool> Mender::plan(const Track& track, std::size_t page_limit) {
  if (track.fringe == 0) {
    return false;
  }
  corners_.clear();
  for (std::size_t first = 0; first < track.pairs; first += block_pairs) {
    const TracedBlock& block = track.blocks[first / block_pairs];
    const TracedBlock& earlier = track.blocks[previous_of(track, first) / block_pairs];
    unsigned suspects = block.sharp | block.flipped | block.flipped << 1U | (earlier.flipped != 0 ? 1 : 0);
    for (std::size_t pair = first; suspects != 0 && pair < std::min(first + block_pairs, track.pairs);
         ++pair, suspects >>= 1U) {
      if ((suspects & 1U) != 0 && is_doubtful(track, pair)) {
        HARIKO_GROW(corners_.push({.pair = static_cast<std::uint32_t>(pair)}));
        if (!shape(track, corners_.back())) {
          return false;
        }
      }
    }
  }
  return rib_size * (track.pairs + corners_.size()) <= page_limit;
}

/// The kernel's ribs keep their places, and the ribs that leave sharp corners follow them all.
Status Mender::write(const Track& track, const Paint& paint, Buffer<Vec2>* inner_rim, MeshWriter& writer) {
  const std::size_t ribs = track.pairs + corners_.size();
  HARIKO_TRY(writer.reserve(ribs * rib_size, ribs * fringe::link_size(true) + end_indices));
  HARIKO_GROW(inner_rim == nullptr || inner_rim->reserve_more(ribs));
  const std::uint32_t first = writer.next_id();
  HARIKO_KERNEL(write_ribs)(track, paint, writer);
  const auto rib_of = [&](std::size_t pair) {
    return static_cast<std::uint32_t>(first + (pair == track.pairs ? 0 : pair * rib_size));
  };
  for (const Corner& corner : corners_) {
    for (std::uint32_t k = 0; k < rib_size; ++k) {
      writer.vertex(rib_of(corner.pair) + k).position = corner.in[k];
    }
  }

  std::uint32_t pair = 0;
  std::uint32_t rib = first;
  bool mended = false;
  const auto pass = [&](std::uint32_t next) {
    if (inner_rim != nullptr) {
      inner_rim->push_reserved(writer.vertex(rib + rib_size - 1).position);
    }
    rib = next;
  };
  const auto link_to = [&](std::uint32_t next) {
    add_link(rib, next, rib_size, track.reversed, writer);
    pass(next);
  };
  // Only the links at the two ends of a stretch can touch a mended corner.
  const auto go_to = [&](std::uint32_t stop, bool stop_mended) {
    const std::uint32_t plain_stop = stop_mended && stop > 0 ? stop - 1 : stop;
    if (mended && pair < plain_stop) {
      link_to(rib_of(++pair));
    }
    if (pair < plain_stop) {
      HARIKO_KERNEL(write_links)(track, first, pair, plain_stop, writer);
      for (; inner_rim != nullptr && pair < plain_stop; ++pair) {
        pass(rib_of(pair + 1));
      }
      pair = plain_stop;
      rib = rib_of(pair);
    }
    if (pair < stop) {
      link_to(rib_of(++pair));
    }
  };
  for (const Corner& corner : corners_) {
    go_to(corner.pair, true);
    mended = true;
    if (corner.in != corner.out) {
      for (std::uint32_t k = 0; k < rib_size; ++k) {
        const Vertex& in = writer.vertex(rib + k);
        writer.add_vertex(corner.out[k], in.color, paint.texel);
      }
      link_to(writer.next_id() - rib_size);
    }
  }
  go_to(static_cast<std::uint32_t>(track.links()), corners_[0].pair == 0 && track.closed);
  if (!track.closed) {
    add_end(first, false, track.reversed, writer);
    add_end(rib, true, track.reversed, writer);
  }
  return {};
}

}  // namespace hariko::frame
