#include "fuzz/forgery.h"

#include "destructible/state.h"

namespace hariko::fuzz {
namespace {

using namespace cells;
using Edges = std::vector<Edge>;

class Forger {
 public:
  Forger(CellTree& tree, Choices& choose) : tree_(tree), choose_(choose) {}

  void change_a_cell() {
    std::vector<std::uint32_t> leaves;
    for (std::uint32_t id = 0; id < tree_.size(); ++id) {
      if (tree_[id].count > 0) {
        leaves.push_back(id);
      }
    }
    if (leaves.empty()) {
      return;
    }
    const std::uint32_t id = leaves[choose_.below(256) % leaves.size()];
    const std::uint32_t index = choose_.below(256) % tree_[id].count;
    const Edge edge = tree_[id].edges[index];
    const std::uint8_t kind = choose_.below(9);
    if (kind < 2) {
      change_everywhere(edge, kind == 0);
      return;
    }
    Edges edges(tree_[id].edges, tree_[id].edges + tree_[id].count);
    change_ring(edges, index, kind);
    replace(id, edges);
  }

 private:
  GridPoint nudge() { return {choose_.below(7) - 3, choose_.below(7) - 3}; }

  void replace(std::uint32_t id, Edges& edges) {
    if (!edges.empty()) {
      edges.back().flags |= Edge::closes;
    }
    for (std::uint32_t i = 0; i < edges.size(); ++i) {
      if (const GridPoint to = edges[next_in_ring(edges, i)].from; edges[i].to != to) {
        edges[i] = Edge::between(edges[i].from, to, edges[i].flags);
      }
    }
    static_cast<void>(tree_.set_region(id, edges));
  }

  /// Moves the edge's start, or parts the edge, on both sides of any seam.
  void change_everywhere(const Edge& chosen, bool moves) {
    const GridPoint along = chosen.to - chosen.from;
    const GridPoint point = chosen.from + (moves ? nudge() : GridPoint{along.x / 2, along.y / 2});
    for (std::uint32_t id = 0; id < tree_.size(); ++id) {
      Edges edges;
      for (const Edge& edge : tree_[id].region()) {
        if (!moves && edge.box().min == chosen.box().min && edge.box().max == chosen.box().max) {
          edges.push_back(edge.part(edge.from, point));
          edges.push_back(edge.part(point, edge.to));
          edges.back().flags = edge.flags;
        } else {
          edges.push_back(moves && edge.from == chosen.from ? Edge::between(point, edge.to, edge.flags)
                                                            : edge);
        }
      }
      replace(id, edges);
    }
  }

  void change_ring(Edges& edges, std::uint32_t index, std::uint8_t kind) {
    const auto edge = edges.begin() + index;
    const auto end = edges.begin() + ring_end(edges, index);
    const auto begin = edges.begin() + next_in_ring(edges, ring_end(edges, index) - 1);
    if (kind == 2) {
      edge->direction = edge->direction + edge->direction + edge->direction + nudge();
      edge->offset = 3 * edge->offset + choose_.below(33) - 16;
    } else if (kind == 3) {
      edge->flags ^= 1 << choose_.below(4);
    } else if (kind == 4) {
      edges.erase(edge);
    } else if (kind == 5) {
      edges.erase(begin, end);
    } else if (kind == 6) {
      const GridPoint corner = edge->from + nudge();
      for (int i = 0; i < 3; ++i) {
        edges.push_back(Edge::between(corner + nudge(), corner));
      }
    } else {
      end[-1].flags = end[-1].open_flags();
      if (kind == 7) {
        std::rotate(begin, edge, end);
      } else {
        std::reverse(begin, end);
        std::transform(begin, end, begin, [](const Edge& forward) { return forward.reversed(); });
      }
      end[-1].flags |= Edge::closes;
    }
  }

  CellTree& tree_;
  Choices& choose_;
};

}  // namespace

std::vector<std::byte> forged(std::span<const std::byte> saved, Choices& choose) {
  Destructible shape = Destructible::load(saved).value();
  Destructible::State& state = Destructible::State::of(shape);
  Forger forger(state.tree, choose);
  for (int changes = 1 + choose.below(2); changes > 0; --changes) {
    forger.change_a_cell();
  }
  // A forger would give ids to whatever islands there now are. Here a load without tracking finds them.
  const bool tracks = std::exchange(state.settings.options.track_islands, false);
  state.islands_fresh = false;
  Result<Destructible> loaded = Destructible::load(shape.save().value());
  if (!loaded) {
    return {};
  }
  insist(bool(loaded->islands()), "what loads has islands");
  Destructible::State::of(loaded.value()).settings.options.track_islands = tracks;
  const std::span<const std::byte> bytes = loaded->save().value();
  return {bytes.begin(), bytes.end()};
}

}  // namespace hariko::fuzz
