#include "sprite/bridges.h"

#include <tuple>

#include "core/sort.h"

namespace hariko::sprite {

using exact::Edge;
using exact::GridPoint;
using exact::turn;

namespace {

/// With more edges than this, each is paired only with those near it along a space-filling curve.
constexpr std::size_t most_paired_fully = 512;
constexpr std::size_t curve_neighbours = 24;

struct Shore {
  std::uint64_t place;
  std::uint32_t edge;
  std::uint32_t island;
};

struct Bridge {
  std::int64_t cost = INT64_MAX;
  std::uint32_t from = 0;
  std::uint32_t to = 0;

  auto order() const { return std::tuple(cost, from, to); }
};

std::uint64_t morton_code(GridPoint p) {
  std::uint64_t code = 0;
  for (int bit = 25; bit >= 0; --bit) {
    code = code << 2 | (p.y >> bit & 1) << 1 | (p.x >> bit & 1);
  }
  return code;
}

/// Twice the area between two edges, or the most there is unless that is a simple quad outside both.
std::int64_t cost_between(const Edge& a, const Edge& b) {
  const std::array<std::int64_t, 4> halves = {turn(a.from, b.to, b.from), turn(a.from, b.from, a.to),
                                              turn(b.to, b.from, a.to), turn(b.to, a.to, a.from)};
  const bool simple = std::min(halves[0], halves[1]) > 0 || std::min(halves[2], halves[3]) > 0;
  return simple ? halves[0] + halves[1] : INT64_MAX;
}

}  // namespace

Status add_bridges(Buffer<Edge>& rings, std::size_t most, std::int64_t dearest) {
  Buffer<Shore> shores(rings.allocator());
  HARIKO_GROW(shores.reserve(rings.size()));
  std::uint32_t islands = 0;
  exact::for_each_ring(rings.span(), [&](std::uint32_t begin, std::uint32_t end) {
    // A hole's shore counts too, as an island may lie in it.
    for (std::uint32_t i = begin; i < end; ++i) {
      shores.push_reserved({morton_code(rings[i].from + rings[i].to), i, islands});
    }
    ++islands;
  });
  sort_items(shores.begin(), shores.end(), [](const Shore& a, const Shore& b) {
    return std::tie(a.place, a.edge) < std::tie(b.place, b.edge);
  });
  Buffer<bool> solid(rings.allocator());
  HARIKO_GROW(solid.reserve(islands));
  exact::for_each_ring(rings.span(), [&](std::uint32_t begin, std::uint32_t end) {
    solid.push_reserved(exact::twice_area(rings.span().subspan(begin, end - begin)) > 0);
  });

  Buffer<Bridge> best(rings.allocator());
  HARIKO_GROW(best.assign(islands, {}));
  const std::size_t window = shores.size() <= most_paired_fully ? shores.size() : curve_neighbours;
  for (std::size_t i = 0; i < shores.size(); ++i) {
    for (std::size_t j = i + 1; j < std::min(i + window, shores.size()); ++j) {
      const Shore& a = shores[i];
      const Shore& b = shores[j];
      if (a.island == b.island || !(solid[a.island] || solid[b.island])) {
        continue;
      }
      const Bridge bridge = {cost_between(rings[a.edge], rings[b.edge]), a.edge, b.edge};
      for (const std::uint32_t island : {a.island, b.island}) {
        best[island] = solid[island] && bridge.cost < best[island].cost ? bridge : best[island];
      }
    }
  }
  sort_items(best.begin(), best.end(),
             [](const Bridge& a, const Bridge& b) { return a.order() < b.order(); });
  for (std::size_t i = 0; i < best.size() && most > 0 && best[i].cost <= std::min(dearest, INT64_MAX - 1);
       ++i) {
    if (i == 0 || best[i].order() != best[i - 1].order()) {
      const Edge a = rings[best[i].from];
      const Edge b = rings[best[i].to];
      HARIKO_GROW(exact::append_ring(std::array{a.from, b.to, b.from, a.to}, rings));
      --most;
    }
  }
  return {};
}

}  // namespace hariko::sprite
