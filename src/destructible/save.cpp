// Writes a save. It holds no meshes, and of the islands only their ids.
#include "destructible/save_format.h"
#include "destructible/state.h"

namespace hariko {

using namespace cells;

namespace {

using State = Destructible::State;

void write_cell(Writer& out, const CellTree& tree, std::uint32_t id) {
  const Cell& cell = tree[id];
  if (cell.children != 0) {
    out(cell.axis);
    write_cell(out, tree, cell.children);
    write_cell(out, tree, cell.children + 1);
    return;
  }
  out(leaf_mark, cell.count);
  for (const Edge& edge : cell.region()) {
    out(edge.from, edge.direction, edge.offset, edge.stretch, edge.phase,
        static_cast<std::uint8_t>(edge.flags));
  }
}

void write_pages(Writer& out, const Pages& pages) {
  std::uint32_t count = pages.size();
  while (count > 0 && pages.slots(count - 1).empty()) {
    --count;
  }
  out(count);
  for (std::uint32_t page = 0; page < count; ++page) {
    out(static_cast<std::uint32_t>(pages.slots(page).size()));
    for (const Pages::Slot& slot : pages.slots(page)) {
      out(slot.corner);
    }
  }
}

/// In the order in which a rebuild numbers the islands: that of their first pieces.
Status write_island_ids(Writer& out, State& state) {
  const Islands& islands = state.islands;
  Buffer<std::uint8_t> written(state.settings.options.allocator);
  HARIKO_GROW(written.assign(islands.entries().size(), 0));
  out(islands.next_id(), static_cast<std::uint32_t>(state.islands_fresh ? written.size() : 0));
  state.tree.for_each_leaf(state.tree[CellTree::root].box, [&](std::uint32_t id) {
    for_each_piece(state.islands_fresh ? state.tree[id].region() : Region(), [&](std::uint32_t piece) {
      const std::uint32_t island = islands.pieces()[piece].island;
      if (std::exchange(written[islands.find(island) - islands.entries().data()], 1) == 0) {
        out(island);
      }
    });
    return true;
  });
  return {};
}

}  // namespace

Result<std::span<const std::byte>> Destructible::save() {
  HARIKO_TRY(state_ ? Status{} : never_made);
  state_->saved.clear();
  Writer out = {state_->saved};
  out(save_signature, save_version);
  transfer(out, state_->settings);
  write_cell(out, state_->tree, CellTree::root);
  write_pages(out, state_->fill);
  write_pages(out, state_->strip);
  out(static_cast<std::uint32_t>(state_->islands.pieces().anchors.size()));
  for (const GridBox& anchor : state_->islands.pieces().anchors) {
    out(anchor);
  }
  HARIKO_TRY(write_island_ids(out, *state_));
  out(checksum(state_->saved.span()));
  HARIKO_GROW(out.ok);
  return std::span<const std::byte>(state_->saved.span());
}

}  // namespace hariko
