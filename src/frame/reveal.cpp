#include "frame/reveal.h"

#include <bit>

#include "frame/link.h"

namespace hariko::frame {

Part find_part(const Track& whole, const float* distances, float from, float to) {
  const std::size_t links = whole.links();
  const float total = distances[links];
  const float laps = whole.closed ? std::floor(from) : 0;
  const float start = std::max(from - laps, 0.0F) * total;
  const float stop = std::min(to - laps, whole.closed ? 2.0F : 1.0F) * total;
  // A cut beside a pair would leave a segment too short to have a direction.
  const float near = total * 0x1p-14F;
  if (stop - start <= 4 * near) {
    return {};
  }
  const auto distance_to = [&](std::size_t pair) {
    return pair > links ? total + distances[pair - links] : distances[pair];
  };
  std::size_t pair = 0;
  const auto walk_to = [&](float distance, float passed) {
    for (std::size_t stride = std::bit_floor(links); stride > 0; stride /= 2) {
      pair += pair + stride < 2 * links && distance_to(pair + stride) < passed ? stride : 0;
    }
    const float fraction = (distance - distance_to(pair)) / (distance_to(pair + 1) - distance_to(pair));
    return Part::Place{pair, std::clamp(fraction, 0.0F, 1.0F)};
  };
  const Part::Place first = walk_to(start, start + near);
  const Part::Place last = walk_to(stop, stop - near);
  return {total, whole.closed, start, last.pair - first.pair + 2, first, last};
}

void copy_part(const Track& whole, const Part& part, std::span<Block> blocks) {
  const auto set_end = [&](std::size_t slot, Part::Place place) {
    const PlacedPair end = between(pair_at(whole.blocks, place.pair % whole.pairs),
                                   pair_at(whole.blocks, (place.pair + 1) % whole.pairs), place.fraction);
    for (const std::size_t edge : {outer, inner}) {
      blocks[slot / block_pairs].set(lane_of(slot, edge), end[edge]);
    }
  };
  std::size_t pair = part.start.pair % whole.pairs;
  for (Block& block : blocks) {
    for (std::size_t slot = 0; slot < block_pairs; ++slot) {
      const Block& from = whole.blocks[pair / block_pairs].placed;
      for (const std::size_t edge : {outer, inner}) {
        block.x[lane_of(slot, edge)] = from.x[lane_of(pair, edge)];
        block.y[lane_of(slot, edge)] = from.y[lane_of(pair, edge)];
      }
      pair = pair + 1 == whole.pairs ? 0 : pair + 1;
    }
  }
  if (part.pairs > 0) {
    set_end(0, part.start);
    set_end(part.pairs - 1, part.stop);
  }
}

}  // namespace hariko::frame
