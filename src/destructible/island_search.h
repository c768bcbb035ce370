// Finds which of an edit's new pieces are connected, without walking the largest part.
#pragma once

#include "destructible/pieces.h"

namespace hariko::cells {

/// Every new piece starts a group, and groups that meet become one. Groups that might belong to the
/// same earlier island take turns to grow, until at most one of them can. So a split costs its
/// smaller side (Even and Shiloach, "An on-line edge-deletion problem", 1981).
class IslandSearch {
 public:
  /// Group `i` starts at visit `i`.
  struct Visit {
    std::uint32_t piece;
    std::uint32_t group;
    std::uint32_t next_in_queue;
  };

  /// A group holds solid that was part of an earlier island.
  struct Claim {
    std::uint32_t island;
    std::uint32_t group;
  };

  IslandSearch(const CellTree& tree, Pieces& pieces, const Allocator* allocator);

  /// Visits the new pieces, and their neighbours. After a regular edit, pieces that were not cut
  /// have all their old neighbours, so only those that were can have come apart.
  Status start(std::span<const std::uint32_t> made, bool regular = false);
  Status claim(std::uint32_t piece, std::uint32_t island);
  /// Grows the groups, and leaves the claims in order of island.
  Status separate();
  /// Grows a group until it has visited every piece that is not already labelled `island`.
  Status finish(std::uint32_t group, std::uint32_t island);
  /// For an edit that is abandoned: what was found may name its new pieces.
  void forget_neighbours();
  /// Clears the pieces' marks.
  void end();

  std::span<const Visit> visits() const { return visits_.span(); }
  std::span<const Claim> claims() const { return claims_.span(); }
  /// The lowest-numbered of the groups that have become one.
  std::uint32_t leader(std::uint32_t group) { return find(group, &Group::leader); }
  /// For a leader: whether it reaches pieces that were not visited.
  bool is_open(std::uint32_t group) const { return groups_[group].head != none; }

 private:
  struct Group {
    std::uint32_t leader;
    /// Groups are kin when a chain of claims to the same islands links them.
    std::uint32_t kin;
    /// The visits whose neighbours are still to be looked at.
    std::uint32_t head;
    std::uint32_t tail;
    std::uint32_t open_kin;
    bool in_doubt;
  };

  std::uint32_t find(std::uint32_t group, std::uint32_t Group::* link);
  void enqueue(std::uint32_t group, std::uint32_t head, std::uint32_t tail);
  std::uint32_t dequeue(std::uint32_t group);
  void unite(std::uint32_t a, std::uint32_t b);
  Status reach(std::uint32_t piece, std::uint32_t group);
  Status expand(std::uint32_t visit);
  void keep_contested_groups();
  void unite_open_claimants();

  const CellTree& tree_;
  Pieces& pieces_;
  Buffer<Visit> visits_;
  Buffer<Group> groups_;
  Buffer<Claim> claims_;
  Buffer<std::uint32_t> growing_;
};

}  // namespace hariko::cells
