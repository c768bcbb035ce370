#include "destructible/islands.h"

#include "polygon/small_sort.h"

namespace hariko::cells {

Islands::Islands(CellTree& tree, const Grid& grid, const double& dust_area, const Allocator* allocator)
    : tree_(tree),
      grid_(grid),
      dust_area_(dust_area),
      pieces_(allocator),
      search_(tree, pieces_, allocator),
      entries_(allocator),
      events_(allocator),
      made_(allocator),
      replaced_(allocator),
      descents_(allocator),
      claimed_(allocator),
      estates_(allocator),
      outcomes_(allocator) {}

const Islands::Entry* Islands::find(std::uint32_t id) const {
  const Entry* found = std::partition_point(entries_.begin(), entries_.end(),
                                            [id](const Entry& island) { return island.id < id; });
  return found != entries_.end() && found->id == id ? found : nullptr;
}

Islands::Entry& Islands::entry(std::uint32_t id) {
  return entries_[find(id) - entries_.begin()];
}

Islands::Estate& Islands::estate(std::uint32_t id) {
  return *std::partition_point(estates_.begin(), estates_.end(),
                               [id](const Estate& earlier) { return earlier.before.id < id; });
}

IslandInfo Islands::describe(const Entry& island) const {
  const Mass& mass = island.mass;
  const Point moment = {mass.moment_x.value(), mass.moment_y.value()};
  const Point centroid = moment / (static_cast<double>(mass.twice_area) / 2);
  const double inertia = std::max(0.0, mass.polar_moment.value() - dot(moment, centroid));
  const double area = grid_.area(mass.twice_area);
  const double step_area = grid_.step * grid_.step;
  return {island.id,
          area,
          grid_.origin + centroid * grid_.step,
          inertia * step_area * step_area,
          mass.anchored_pieces > 0,
          area < dust_area_};
}

Status Islands::label(std::uint32_t cell) {
  const std::size_t first = made_.size();
  HARIKO_TRY(pieces_.label(cell, tree_.labels(cell), made_, descents_));
  for (const std::uint32_t piece : made_.span().subspan(first)) {
    pieces_[piece].mass.anchored_pieces = pieces_.is_anchored(piece, tree_[cell]) ? 1 : 0;
  }
  return {};
}

/// An addition can cover a piece so wholly that none of its edges is left.
Status Islands::claim_swallowed_pieces() {
  for (const auto& [id, before] : tree_.journal()) {
    for (const Edge& edge : before.region()) {
      if (edge.is(Edge::closes) && !edge.is(Edge::portal)) {
        const auto descends = [&](const IslandSearch::Claim& claim) {
          return claim.island == pieces_[edge.piece].island;
        };
        const std::span<const IslandSearch::Claim> claims = search_.claims();
        const bool survives = std::any_of(claims.rbegin(), claims.rend(), descends);
        const std::uint32_t cover =
            survives ? none : piece_at(tree_[tree_.locate(edge.from)].region(), edge.from);
        if (cover != none && pieces_[cover].visit != none) {
          HARIKO_TRY(search_.claim(cover, pieces_[edge.piece].island));
        }
      }
    }
  }
  return {};
}

/// A ring-shaped cutter leaves a piece that has only the cutter's edges.
Status Islands::claim_for_orphans() {
  HARIKO_GROW(claimed_.assign(made_.size(), 0));
  for (const IslandSearch::Claim& claim : search_.claims()) {
    claimed_[claim.group] = 1;
  }
  for (std::uint32_t group = 0; group < made_.size(); ++group) {
    if (claimed_[group] != 0 || search_.leader(group) != group) {
      continue;
    }
    const Region region = tree_[pieces_[made_[group]].cell].region();
    const GridPoint corner = std::find_if(region.begin(), region.end(), [&](const Edge& edge) {
                               return edge.piece == made_[group];
                             })->from;
    const Cell* before = tree_.locate_before(corner);
    if (const std::uint32_t source = before == nullptr ? none : piece_at(before->region(), corner);
        source != none) {
      HARIKO_TRY(search_.claim(made_[group], pieces_[source].island));
    }
  }
  return {};
}

Status Islands::gather_claims(bool grew) {
  for (const Pieces::Descent descent : descents_) {
    HARIKO_TRY(search_.claim(descent.made, pieces_[descent.source].island));
  }
  return replaced_.empty() ? Status{} : grew ? claim_swallowed_pieces() : claim_for_orphans();
}

Status Islands::list_estates() {
  estates_.clear();
  HARIKO_GROW(estates_.reserve(replaced_.size() + search_.claims().size()));
  const auto list = [&](std::uint32_t id) {
    if (estates_.empty() || estates_.back().before.id != id) {
      estates_.push_reserved({entry(id), entry(id).mass.twice_area, none});
    }
  };
  for (const std::uint32_t piece : replaced_) {
    list(pieces_[piece].island);
  }
  for (const IslandSearch::Claim& claim : search_.claims()) {
    list(claim.island);
  }
  small_sort(estates_.span(), [](const Estate& a, const Estate& b) { return a.before.id < b.before.id; });
  const auto same = [](const Estate& a, const Estate& b) { return a.before.id == b.before.id; };
  estates_.truncate(std::unique(estates_.begin(), estates_.end(), same) - estates_.begin());
  return {};
}

/// What was not visited of an earlier island belongs to the one open group that claims it.
void Islands::weigh_groups() {
  for (const std::uint32_t piece : replaced_) {
    estate(pieces_[piece].island).unvisited -= pieces_[piece].mass.twice_area;
  }
  for (const IslandSearch::Visit& visit : search_.visits()) {
    const Piece& piece = pieces_[visit.piece];
    outcomes_[search_.leader(visit.group)].twice_area += piece.mass.twice_area;
    if (piece.island != 0) {
      estate(piece.island).unvisited -= piece.mass.twice_area;
    }
  }
  for (const IslandSearch::Claim& claim : search_.claims()) {
    if (const std::uint32_t group = search_.leader(claim.group); search_.is_open(group)) {
      outcomes_[group].twice_area += std::exchange(estate(claim.island).unvisited, 0);
    }
  }
}

Status Islands::choose_heirs() {
  const auto prefer = [&](std::uint32_t& chosen, const Estate& earlier) {
    if (chosen == none || estates_[chosen].before.mass.twice_area < earlier.before.mass.twice_area) {
      chosen = static_cast<std::uint32_t>(&earlier - estates_.begin());
    }
  };
  for (const IslandSearch::Claim& claim : search_.claims()) {
    const std::uint32_t group = search_.leader(claim.group);
    Estate& earlier = estate(claim.island);
    prefer(outcomes_[group].claimed, earlier);
    if (earlier.heir == none || outcomes_[earlier.heir].twice_area < outcomes_[group].twice_area) {
      earlier.heir = group;
    }
  }
  for (const Estate& earlier : estates_) {
    if (earlier.heir != none) {
      prefer(outcomes_[earlier.heir].inherited, earlier);
    }
  }
  if (made_.size() > none - next_id_) {
    return past_limit("the destructible has used up its 4 billion island ids");
  }
  std::uint32_t fresh_id = next_id_;
  for (std::uint32_t group = 0; group < made_.size(); ++group) {
    if (search_.leader(group) == group) {
      Outcome& outcome = outcomes_[group];
      outcome.island = outcome.inherited == none ? fresh_id++ : estates_[outcome.inherited].before.id;
      HARIKO_TRY(search_.finish(group, outcome.island));
    }
  }
  const std::size_t born = fresh_id - next_id_;
  HARIKO_GROW(entries_.reserve_more(born) && events_.reserve(born + estates_.size()));
  return {};
}

Status Islands::resolve(bool grew, bool regular) {
  HARIKO_TRY(search_.start(made_.span(), regular));
  HARIKO_TRY(gather_claims(grew));
  HARIKO_TRY(search_.separate());
  HARIKO_TRY(list_estates());
  HARIKO_GROW(outcomes_.assign(made_.size(), {0, none, none, 0}));
  weigh_groups();
  return choose_heirs();
}

Status Islands::plan(bool grew, bool regular) {
  made_.clear();
  replaced_.clear();
  descents_.clear();
  for (const auto& [id, before] : tree_.journal()) {
    HARIKO_GROW(replaced_.reserve_more(before.count));
    for_each_piece(before.region(), [&](std::uint32_t piece) { replaced_.push_reserved(piece); });
    HARIKO_TRY(label(id));
  }
  return resolve(grew, regular);
}

void Islands::abandon() {
  search_.forget_neighbours();
  search_.end();
  for (; !made_.empty(); made_.pop()) {
    pieces_.discard(made_.back());
  }
}

void Islands::report() {
  using Kind = IslandEvent::Kind;
  events_.clear();
  const auto fate_of = [&](const Estate& earlier) { return describe(entry(outcomes_[earlier.heir].island)); };
  for (const Outcome& outcome : outcomes_) {
    if (outcome.island != 0 && outcome.inherited == none) {
      const bool split = outcome.claimed != none;
      events_.push_reserved({split ? Kind::split : Kind::created, describe(entry(outcome.island)),
                             split ? fate_of(estates_[outcome.claimed]) : IslandInfo{}});
    }
  }
  for (const Estate& earlier : estates_) {
    if (earlier.heir == none) {
      events_.push_reserved({Kind::removed, describe(earlier.before), {}});
    } else if (outcomes_[earlier.heir].island != earlier.before.id) {
      events_.push_reserved({Kind::merged, fate_of(earlier), describe(earlier.before)});
    } else if (earlier.before.mass.anchored_pieces > 0 &&
               entry(earlier.before.id).mass.anchored_pieces == 0) {
      events_.push_reserved({Kind::loosened, fate_of(earlier), {}});
    }
  }
}

void Islands::apply() {
  for (const Outcome& outcome : outcomes_) {
    if (outcome.island >= next_id_) {
      entries_.push_reserved({next_id_++, none, {}});
    }
  }
  for (const std::uint32_t piece : replaced_) {
    entry(pieces_[piece].island).mass.add(pieces_[piece].mass, -1);
    pieces_.discard(piece);
  }
  for (const IslandSearch::Visit& visit : search_.visits()) {
    Piece& piece = pieces_[visit.piece];
    if (const std::uint32_t id = outcomes_[search_.leader(visit.group)].island; id != piece.island) {
      if (piece.island != 0) {
        entry(piece.island).mass.add(piece.mass, -1);
      }
      Entry& island = entry(piece.island = id);
      island.mass.add(piece.mass);
      island.piece = visit.piece;
    }
  }
  search_.end();
  made_.clear();
  report();
  const auto is_gone = [](const Entry& island) { return island.mass.twice_area == 0; };
  if (std::any_of(estates_.begin(), estates_.end(),
                  [&](const Estate& earlier) { return is_gone(entry(earlier.before.id)); })) {
    entries_.truncate(std::remove_if(entries_.begin(), entries_.end(), is_gone) - entries_.begin());
  }
}

Status Islands::rebuild() {
  // Each rebuild takes new ids, so a long game would use them up.
  next_id_ = next_id_ > none / 2 ? 1 : next_id_;
  pieces_.clear();
  entries_.clear();
  made_.clear();
  replaced_.clear();
  Status status;
  tree_.for_each_leaf(tree_[CellTree::root].box, [&](std::uint32_t id) {
    status = label(id);
    descents_.clear();
    return bool(status);
  });
  if (status = status ? resolve(false, false) : status; status) {
    apply();
  } else {
    abandon();
  }
  return status;
}

Status Islands::rename(std::span<const std::uint32_t> ids, std::uint32_t next_id) {
  for (std::uint32_t id = 0; !ids.empty() && id < tree_.size(); ++id) {
    for_each_piece(tree_[id].region(), [&](std::uint32_t piece) {
      pieces_[piece].island = ids[find(pieces_[piece].island) - entries_.begin()];
    });
  }
  for (std::size_t i = 0; i < ids.size(); ++i) {
    entries_[i].id = ids[i];
  }
  small_sort(entries_.span(), [](const Entry& a, const Entry& b) { return a.id < b.id; });
  next_id_ = next_id;
  std::uint32_t last = 0;
  for (const Entry& island : entries_) {
    if (std::exchange(last, island.id) >= island.id || island.id >= next_id) {
      return invalid_input("the save is damaged: the islands' ids are not distinct");
    }
  }
  return {};
}

void Islands::swap_anchors(Buffer<GridBox>& anchors, bool remeasure) {
  pieces_.anchors.swap(anchors);
  for (std::uint32_t id = 0; remeasure && id < tree_.size(); ++id) {
    for_each_piece(tree_[id].region(), [&](std::uint32_t piece) {
      const std::int64_t anchored = pieces_.is_anchored(piece, tree_[id]) ? 1 : 0;
      entry(pieces_[piece].island).mass.anchored_pieces +=
          anchored - std::exchange(pieces_[piece].mass.anchored_pieces, anchored);
    });
  }
}

Status Islands::list_cells(const Entry& island, Buffer<std::uint32_t>& cells) {
  const auto flood = [&] {
    HARIKO_TRY(search_.start({&island.piece, 1}));
    HARIKO_TRY(search_.finish(0, 0));
    for (const IslandSearch::Visit& visit : search_.visits()) {
      HARIKO_GROW(cells.push(pieces_[visit.piece].cell));
    }
    return Status{};
  };
  const Status status = flood();
  search_.end();
  return status;
}

}  // namespace hariko::cells
