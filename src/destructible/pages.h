// Packs the cells' meshes into pages, so that an edit changes few pages and a frame draws few.
#pragma once

#include "hariko/mesh.h"
#include "polygon/region.h"

namespace hariko::cells {

using namespace exact;

/// Changes are staged, which can fail, and then committed, which cannot.
class Pages {
 public:
  /// One cell's stretch of a page.
  struct Slot {
    std::uint32_t cell;
    GridPoint corner;
    std::uint32_t vertices;
    std::uint32_t indices;
  };

  explicit Pages(const Allocator* allocator);
  void configure(const MeshFormat& format, std::uint32_t page_vertices);

  /// Forgets anything staged. Every cell's id is below `cells`.
  Status start(std::size_t cells);
  /// `none` for a cell that has no mesh.
  std::uint32_t page_of(std::uint32_t cell) const { return page_of_[cell]; }
  Status stage_removal(std::uint32_t cell);
  /// Room for one cell's mesh. Indices count from the cell's own first vertex.
  Buffer<Vertex>& staged_vertices() { return staged_vertices_; }
  Buffer<std::uint32_t>& staged_indices() { return staged_indices_; }
  /// Stages what was appended to those since the last call, in `page` if it has room. With `exactly`,
  /// it must go there.
  Status stage_mesh(std::uint32_t cell, GridPoint corner, std::uint32_t page, bool exactly = false);
  void commit();
  /// After a commit: splits the pages that it left large, and joins those that it left small.
  void rebalance();

  std::span<const MeshPage> all();
  std::span<const MeshPage> take_changed();
  /// Every page's id is below this.
  std::uint32_t size() const { return static_cast<std::uint32_t>(pages_.size()); }
  std::span<const Slot> slots(std::uint32_t page) const { return pages_[page].slots.span(); }

 private:
  struct Tally {
    std::uint32_t slots = 0;
    std::uint32_t vertices = 0;
    std::uint32_t indices = 0;

    void count(const Slot& slot) { *this = {slots + 1, vertices + slot.vertices, indices + slot.indices}; }
  };

  struct Page {
    explicit Page(const Allocator* allocator = nullptr)
        : slots(allocator), vertices(allocator), narrow(allocator), wide(allocator) {}

    Buffer<Slot> slots;
    Buffer<Vertex> vertices;
    Buffer<std::uint16_t> narrow;
    Buffer<std::uint32_t> wide;
    /// What is staged to be added.
    Tally coming;
    bool touched = false;
    bool changed = false;
  };

  struct Staged {
    Slot slot;
    std::uint32_t page;
  };

  template <class Work>
  void with_indices(Page& page, Work work);
  Status touch(std::uint32_t page);
  Status add_page();
  Result<std::uint32_t> find_empty_page();
  Status make_room(Page& page, const Tally& more);
  void drop_vacant_slots(Page& page);
  template <class Index>
  void append(std::uint32_t page, const Slot& slot, const Vertex* vertices, const Index* indices,
              std::uint32_t first);
  template <class Chosen>
  Status move_slots(std::uint32_t from, std::uint32_t to, Chosen chosen);
  Status split(std::uint32_t page);
  void mark_changed(std::uint32_t page);
  MeshPage view(std::uint32_t page) const;

  MeshFormat format_;
  std::uint32_t split_above_ = 0;
  Buffer<Page> pages_;
  Buffer<std::uint32_t> page_of_;
  Buffer<std::uint32_t> changed_;
  Buffer<MeshPage> all_views_;
  Buffer<MeshPage> changed_views_;

  Buffer<std::uint32_t> touched_;
  Buffer<std::uint32_t> removed_;
  Buffer<Staged> staged_;
  Buffer<Vertex> staged_vertices_;
  Buffer<std::uint32_t> staged_indices_;
  Tally staged_so_far_;
  /// Where this edit last put a mesh that had no room elsewhere, and where empty pages may start.
  std::uint32_t overflow_ = none;
  std::uint32_t first_empty_ = 0;
  Buffer<std::int64_t> ranks_;
};

}  // namespace hariko::cells
