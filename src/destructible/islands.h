// Keeps the islands up to date through each edit, and says what became of them.
#pragma once

#include "destructible/island_search.h"
#include "hariko/destructible.h"
#include "polygon/grid.h"

namespace hariko::cells {

class Islands {
 public:
  struct Entry {
    std::uint32_t id;
    /// Any one of its pieces.
    std::uint32_t piece;
    Mass mass;
  };

  Islands(CellTree& tree, const Grid& grid, const double& dust_area, const Allocator* allocator);

  /// Works out the islands after the edit in the tree's journal. `grew` says that it added solid,
  /// and `regular` that no cell went through the overlay.
  /// Either `apply` or `abandon` must follow, before the tree commits or rolls back.
  Status plan(bool grew, bool regular);
  void apply();
  void abandon();
  /// Labels the whole tree from nothing, with new ids.
  Status rebuild();
  /// Renames the islands after a rebuild. `ids` is in the order of `entries()`, and below `next_id`.
  Status rename(std::span<const std::uint32_t> ids, std::uint32_t next_id);
  /// Takes `anchors`, and leaves the earlier ones in their place.
  void swap_anchors(Buffer<GridBox>& anchors, bool remeasure);
  /// Appends the leaves that hold an island, some of them more than once.
  Status list_cells(const Entry& island, Buffer<std::uint32_t>& cells);

  /// In order of id.
  std::span<const Entry> entries() const { return entries_.span(); }
  /// Null when there is none.
  const Entry* find(std::uint32_t id) const;
  IslandInfo describe(const Entry& island) const;
  std::span<const IslandEvent> events() const { return events_.span(); }
  const Pieces& pieces() const { return pieces_; }
  std::uint32_t next_id() const { return next_id_; }

 private:
  /// An earlier island that the edit concerns.
  struct Estate {
    Entry before;
    /// The area of its pieces that were neither replaced nor visited.
    std::int64_t unvisited;
    /// The largest group that claims it.
    std::uint32_t heir;
  };

  /// What a group of the search becomes.
  struct Outcome {
    std::int64_t twice_area;
    /// The largest estate that it claims, and the largest that it is heir to.
    std::uint32_t claimed;
    std::uint32_t inherited;
    std::uint32_t island;
  };

  Entry& entry(std::uint32_t id);
  Estate& estate(std::uint32_t id);
  Status label(std::uint32_t cell);
  Status gather_claims(bool grew);
  Status claim_swallowed_pieces();
  Status claim_for_orphans();
  Status list_estates();
  void weigh_groups();
  Status choose_heirs();
  Status resolve(bool grew, bool regular);
  void report();

  CellTree& tree_;
  const Grid& grid_;
  const double& dust_area_;
  Pieces pieces_;
  IslandSearch search_;
  Buffer<Entry> entries_;
  std::uint32_t next_id_ = 1;
  Buffer<IslandEvent> events_;

  Buffer<std::uint32_t> made_;
  Buffer<std::uint32_t> replaced_;
  Buffer<Pieces::Descent> descents_;
  Buffer<std::uint8_t> claimed_;
  Buffer<Estate> estates_;
  Buffer<Outcome> outcomes_;
};

}  // namespace hariko::cells
