#include "frame/mender.h"

#include "frame/link.h"
#include "polygon/ribs.h"

namespace hariko::frame {
namespace {

constexpr std::uint32_t rib_size = fringe::rib_size(true);

PlacedPair pair_at(const Loop& loop, std::size_t pair) {
  return {point_at(loop.blocks, pair, outer), point_at(loop.blocks, pair, inner)};
}

std::size_t previous_of(const Loop& loop, std::size_t pair) {
  return (pair == 0 ? loop.pairs : pair) - 1;
}

std::size_t next_of(const Loop& loop, std::size_t pair) {
  return pair + 1 == loop.pairs ? 0 : pair + 1;
}

/// A flipped link puts both of its corners in doubt, unless a sharp one accounts for it.
bool is_doubtful(const Loop& loop, std::size_t pair) {
  const auto has = [&](std::uint32_t TracedBlock::* flaw, std::size_t at) {
    return (loop.blocks[at / block_pairs].*flaw >> at % block_pairs & 1U) != 0;
  };
  const std::size_t previous = previous_of(loop, pair);
  return has(&TracedBlock::sharp, pair) ||
         (has(&TracedBlock::flipped, previous) && !has(&TracedBlock::sharp, previous)) ||
         (has(&TracedBlock::flipped, pair) && !has(&TracedBlock::sharp, next_of(loop, pair)));
}

/// The two edges that leave a pair.
std::array<fringe::Edge<float>, 2> edges_from(const Loop& loop, std::size_t pair) {
  const TracedBlock& block = loop.blocks[pair / block_pairs];
  const auto edge = [&](std::size_t lane) {
    return fringe::Edge<float>{block.steps[lane] * (1 / block.lengths[lane]), block.lengths[lane]};
  };
  return {edge(lane_of(pair, outer)), edge(lane_of(pair, inner))};
}

/// Whether a segment has a length, runs the way of the loop, and has room for both its fringes.
bool is_plain(const Loop& loop, const PlacedPair& from, const PlacedPair& to,
              const std::array<fringe::Edge<float>, 2>& edges) {
  const PlacedPair along = {edges[outer].direction, edges[inner].direction};
  const bool reversed = cross(to[inner] - from[outer], from[inner] - to[outer]) > 0;
  return std::min(edges[outer].length, edges[inner].length) > 0 && reversed == loop.reversed &&
         thickness_at(from, along) >= loop.fringe && thickness_at(to, along) >= loop.fringe;
}

}  // namespace

bool Mender::shape(const Loop& loop, Corner& corner) {
  const PlacedPair before = pair_at(loop, previous_of(loop, corner.pair));
  const PlacedPair here = pair_at(loop, corner.pair);
  const PlacedPair after = pair_at(loop, next_of(loop, corner.pair));
  const auto ins = edges_from(loop, previous_of(loop, corner.pair));
  const auto outs = edges_from(loop, corner.pair);
  const float half = loop.fringe * (loop.reversed ? -0.5F : 0.5F);
  for (std::size_t k = 0; k < rib_size; ++k) {
    const std::size_t edge = k / 2;
    const float distance = k % 2 == 0 ? half : -half;
    const fringe::Offset offset = fringe::offset_corner(ins[edge], distance, outs[edge], distance);
    corner.in[k] = here[edge] + offset.in;
    corner.out[k] = here[edge] + offset.out;
  }
  return is_plain(loop, before, here, ins) && is_plain(loop, here, after, outs);
}

Result<bool> Mender::plan(const Loop& loop, std::size_t page_limit) {
  if (loop.fringe == 0) {
    return false;
  }
  corners_.clear();
  for (std::size_t first = 0; first < loop.pairs; first += block_pairs) {
    const TracedBlock& block = loop.blocks[first / block_pairs];
    const TracedBlock& earlier = loop.blocks[previous_of(loop, first) / block_pairs];
    const std::size_t stop =
        (block.sharp | block.flipped | earlier.flipped) == 0 ? 0 : std::min(first + block_pairs, loop.pairs);
    for (std::size_t pair = first; pair < stop; ++pair) {
      if (is_doubtful(loop, pair)) {
        HARIKO_GROW(corners_.push({.pair = static_cast<std::uint32_t>(pair)}));
        if (!shape(loop, corners_.back())) {
          return false;
        }
      }
    }
  }
  return rib_size * (loop.pairs + corners_.size()) <= page_limit;
}

/// The kernel's ribs keep their places, and the ribs that leave sharp corners follow them all.
Status Mender::write(const Loop& loop, const LoopPaint& paint, Buffer<Vec2>* inner_rim, MeshWriter& writer) {
  const std::size_t ribs = loop.pairs + corners_.size();
  HARIKO_TRY(writer.reserve(ribs * rib_size, ribs * fringe::link_size(true)));
  HARIKO_GROW(inner_rim == nullptr || inner_rim->reserve_more(ribs));
  const std::uint32_t first = writer.next_id();
  HARIKO_KERNEL(write_ribs)(loop, paint, writer);
  const auto rib_of = [&](std::size_t pair) {
    return static_cast<std::uint32_t>(first + (pair == loop.pairs ? 0 : pair * rib_size));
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
    add_link(rib, next, rib_size, loop.reversed, writer);
    pass(next);
  };
  // Only the links at the two ends of a stretch can touch a mended corner.
  const auto go_to = [&](std::uint32_t stop, bool stop_mended) {
    const std::uint32_t plain_stop = stop_mended && stop > 0 ? stop - 1 : stop;
    if (mended && pair < plain_stop) {
      link_to(rib_of(++pair));
    }
    if (pair < plain_stop) {
      HARIKO_KERNEL(write_links)(loop, first, pair, plain_stop, writer);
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
  go_to(static_cast<std::uint32_t>(loop.pairs), corners_[0].pair == 0);
  return {};
}

}  // namespace hariko::frame
