#include "destructible/island_search.h"

#include "destructible/boundary.h"
#include "polygon/small_sort.h"

namespace hariko::cells {

IslandSearch::IslandSearch(const CellTree& tree, Pieces& pieces, const Allocator* allocator)
    : tree_(tree),
      pieces_(pieces),
      visits_(allocator),
      groups_(allocator),
      claims_(allocator),
      growing_(allocator) {}

std::uint32_t IslandSearch::find(std::uint32_t group, std::uint32_t Group::* link) {
  while (groups_[group].*link != group) {
    groups_[group].*link = groups_[groups_[group].*link].*link;
    group = groups_[group].*link;
  }
  return group;
}

void IslandSearch::enqueue(std::uint32_t group, std::uint32_t head, std::uint32_t tail) {
  Group& queue = groups_[group];
  (queue.head == none ? queue.head : visits_[queue.tail].next_in_queue) = head;
  queue.tail = tail;
}

std::uint32_t IslandSearch::dequeue(std::uint32_t group) {
  return std::exchange(groups_[group].head, visits_[groups_[group].head].next_in_queue);
}

void IslandSearch::unite(std::uint32_t a, std::uint32_t b) {
  const auto [kept, joining] = std::minmax({leader(a), leader(b)});
  if (kept != joining) {
    groups_[joining].leader = kept;
    groups_[kept].in_doubt |= groups_[joining].in_doubt;
    groups_[find(joining, &Group::kin)].kin = find(kept, &Group::kin);
    if (is_open(joining)) {
      enqueue(kept, std::exchange(groups_[joining].head, none), groups_[joining].tail);
    }
  }
}

inline Status IslandSearch::reach(std::uint32_t piece, std::uint32_t group) {
  if (pieces_[piece].visit != none) {
    unite(group, visits_[pieces_[piece].visit].group);
    return {};
  }
  const auto reached = static_cast<std::uint32_t>(visits_.size());
  group = leader(group);
  HARIKO_GROW(visits_.push({piece, group, none}));
  pieces_[piece].visit = reached;
  enqueue(group, reached, reached);
  return {};
}

Status IslandSearch::expand(std::uint32_t visit) {
  const auto [id, group, next] = visits_[visit];
  Piece& piece = pieces_[id];
  if (piece.neighbour_count != Piece::unknown) {
    for (const std::uint32_t neighbour : std::span(piece.neighbours).first(piece.neighbour_count)) {
      HARIKO_TRY(reach(neighbour, group));
    }
    return {};
  }
  const Region region = tree_[piece.cell].region();
  std::size_t count = 0;
  for (std::uint32_t i = 0; i < region.size(); ++i) {
    if (region[i].is(Edge::portal) && region[i].piece == id) {
      const std::uint32_t neighbour = edge_at(tree_, twin_of(tree_, {piece.cell, i})).piece;
      piece.neighbours[count++ % piece.neighbours.size()] = neighbour;
      HARIKO_TRY(reach(neighbour, group));
    }
  }
  piece.neighbour_count =
      count <= piece.neighbours.size() ? static_cast<std::uint8_t>(count) : Piece::unknown;
  return {};
}

Status IslandSearch::start(std::span<const std::uint32_t> made, bool regular) {
  groups_.clear();
  claims_.clear();
  HARIKO_GROW(visits_.reserve(made.size()) && groups_.reserve(made.size()));
  for (std::uint32_t i = 0; i < made.size(); ++i) {
    visits_.push_reserved({made[i], i, none});
    groups_.push_reserved({i, i, none, none, 0, !regular || pieces_[made[i]].is_cut});
    pieces_[made[i]].visit = i;
  }
  for (std::uint32_t i = 0; i < made.size(); ++i) {
    HARIKO_TRY(expand(i));
  }
  for (std::size_t i = made.size(); i < visits_.size(); ++i) {
    pieces_[visits_[i].piece].neighbour_count = Piece::unknown;
    HARIKO_TRY(claim(visits_[i].piece, pieces_[visits_[i].piece].island));
  }
  return {};
}

Status IslandSearch::claim(std::uint32_t piece, std::uint32_t island) {
  const Claim made = {island, leader(visits_[pieces_[piece].visit].group)};
  const bool repeated =
      !claims_.empty() && claims_.back().island == island && claims_.back().group == made.group;
  HARIKO_GROW(repeated || claims_.push(made));
  return {};
}

void IslandSearch::keep_contested_groups() {
  const auto drop_if = [&](auto test) {
    growing_.truncate(std::remove_if(growing_.begin(), growing_.end(), test) - growing_.begin());
  };
  const auto open_kin = [&](std::uint32_t group) -> std::uint32_t& {
    return groups_[find(group, &Group::kin)].open_kin;
  };
  // A group that joined another handed over its queue, perhaps to one that had closed.
  for (std::uint32_t& group : growing_) {
    group = leader(group);
    open_kin(group) = 0;
  }
  small_sort(growing_.span(), [](std::uint32_t a, std::uint32_t b) { return a < b; });
  growing_.truncate(std::unique(growing_.begin(), growing_.end()) - growing_.begin());
  drop_if([&](std::uint32_t group) { return !is_open(group) || !groups_[group].in_doubt; });
  for (const std::uint32_t group : growing_) {
    ++open_kin(group);
  }
  drop_if([&](std::uint32_t group) { return open_kin(group) < 2; });
}

/// With no doubt left, whatever is still open of one island is connected.
void IslandSearch::unite_open_claimants() {
  Claim open = {0, none};
  for (const Claim& claim : claims_) {
    if (is_open(leader(claim.group))) {
      if (open.island == claim.island) {
        unite(open.group, claim.group);
      }
      open = claim;
    }
  }
}

Status IslandSearch::separate() {
  small_sort(claims_.span(), [](const Claim& a, const Claim& b) {
    return a.island != b.island ? a.island < b.island : a.group < b.group;
  });
  HARIKO_GROW(growing_.resize(claims_.size()));
  for (std::size_t i = 0; i < claims_.size(); ++i) {
    growing_[i] = claims_[i].group;
    if (i > 0 && claims_[i].island == claims_[i - 1].island) {
      groups_[find(claims_[i].group, &Group::kin)].kin = find(claims_[i - 1].group, &Group::kin);
    }
  }
  for (keep_contested_groups(); !growing_.empty(); keep_contested_groups()) {
    for (const std::uint32_t group : growing_) {
      HARIKO_TRY(is_open(group) ? expand(dequeue(group)) : Status{});
    }
  }
  unite_open_claimants();
  return {};
}

Status IslandSearch::finish(std::uint32_t group, std::uint32_t island) {
  while (is_open(group)) {
    const std::uint32_t visit = dequeue(group);
    HARIKO_TRY(pieces_[visits_[visit].piece].island == island ? Status{} : expand(visit));
  }
  return {};
}

void IslandSearch::forget_neighbours() {
  for (const Visit& visit : visits_) {
    pieces_[visit.piece].neighbour_count = Piece::unknown;
  }
}

void IslandSearch::end() {
  for (const Visit& visit : visits_) {
    pieces_[visit.piece].visit = none;
  }
  visits_.clear();
}

}  // namespace hariko::cells
