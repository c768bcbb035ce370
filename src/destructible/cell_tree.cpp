#include "destructible/cell_tree.h"

namespace hariko::cells {

CellTree::CellTree(const Allocator* allocator) : cells_(allocator), journal_(allocator) {}

CellTree::~CellTree() {
  roll_back();
  for (const Cell& cell : cells_) {
    give_back(cell.edges, cell.count);
  }
  for (std::uint32_t size = 0; size < pooled_sizes; ++size) {
    while (free_blocks_[size] != nullptr) {
      release(cells_.allocator(), take_block((size + 1) * size_step), (size + 1) * size_step * sizeof(Edge));
    }
  }
}

Status CellTree::plant() {
  HARIKO_GROW(cells_.push({.box = {{-grid_reach, -grid_reach}, {grid_reach, grid_reach}}, .alive = true}));
  return {};
}

Edge* CellTree::take_block(std::uint32_t count) {
  const std::uint32_t size = (count - 1) / size_step;
  if (size >= pooled_sizes || free_blocks_[size] == nullptr) {
    return static_cast<Edge*>(allocate(cells_.allocator(), (size + 1) * sizeof(Edge) * size_step));
  }
  void* block = free_blocks_[size];
  std::memcpy(static_cast<void*>(&free_blocks_[size]), block, sizeof(void*));
  return static_cast<Edge*>(block);
}

void CellTree::give_back(Edge* block, std::uint32_t count) {
  if (block == nullptr) {
    return;
  }
  const std::uint32_t size = (count - 1) / size_step;
  if (size >= pooled_sizes) {
    release(cells_.allocator(), block, (size + 1) * sizeof(Edge) * size_step);
    return;
  }
  std::memcpy(static_cast<void*>(block), static_cast<const void*>(&free_blocks_[size]), sizeof(void*));
  free_blocks_[size] = block;
}

std::uint32_t CellTree::locate(GridPoint corner, std::uint32_t near) const {
  const auto holds = [&](const GridBox& box) {
    return GridBox{box.min, box.max - GridPoint{1, 1}}.contains(corner);
  };
  while (near != root && !holds(cells_[near].box)) {
    near = cells_[near].parent;
  }
  const std::array coordinates = {corner.x, corner.y};
  while (cells_[near].children != 0) {
    const Cell& cell = cells_[near];
    near = cell.children + static_cast<std::uint32_t>(coordinates[cell.axis] >= cell.seam);
  }
  return near;
}

std::uint32_t CellTree::locate_beyond(std::uint32_t id, int axis, GridPoint point) const {
  const Cell& cell = cells_[id];
  const int low = point[axis] == cell.box.min[axis] ? 1 : 0;
  std::uint32_t& hint = cell.beside[2 * axis + low];
  hint = locate(point - GridPoint{low & ~axis, low & axis}, hint != root && cells_[hint].alive ? hint : id);
  return hint;
}

const Cell* CellTree::locate_before(GridPoint corner) const {
  for (std::uint32_t id = root;;) {
    const std::uint32_t record = cells_[id].record;
    const Cell& cell = record == none ? cells_[id] : journal_[record].before;
    if (cell.children == 0) {
      return record == none ? nullptr : &cell;
    }
    id = cell.children + static_cast<std::uint32_t>(corner[cell.axis] >= cell.seam);
  }
}

Status CellTree::note(std::uint32_t id) {
  if (cells_[id].record == none) {
    HARIKO_GROW(journal_.push({id, cells_[id]}));
    cells_[id].record = static_cast<std::uint32_t>(journal_.size() - 1);
  }
  return {};
}

Status CellTree::set_region(std::uint32_t id, Region region) {
  HARIKO_TRY(note(id));
  const auto count = static_cast<std::uint32_t>(region.size());
  Edge* block = nullptr;
  if (count > 0) {
    block = take_block(count);
    HARIKO_GROW(block != nullptr);
    std::memcpy(block, region.data(), region.size_bytes());
  }
  Cell& cell = cells_[id];
  if (cell.edges != journal_[cell.record].before.edges) {
    give_back(cell.edges, cell.count);
  }
  cell.edges = block;
  cell.count = count;
  return {};
}

Status CellTree::halve(std::uint32_t id, int axis) {
  HARIKO_GROW(journal_.reserve_more(3) && cells_.reserve_more(2));
  HARIKO_TRY(set_region(id, {}));
  std::uint32_t low = free_pair_;
  if (low == none) {
    low = static_cast<std::uint32_t>(cells_.size());
    cells_.push_reserved({});
    cells_.push_reserved({});
  } else {
    free_pair_ = cells_[low].parent;
  }
  Cell& cell = cells_[id];
  cell.children = low;
  cell.seam = cell.middle(axis);
  cell.axis = static_cast<std::uint8_t>(axis);
  for (const std::uint32_t half : {low, low + 1}) {
    HARIKO_TRY(note(half));
    Cell& child = cells_[half];
    child.box = cell.box;
    (half == low ? child.box.max : child.box.min)[axis] = cell.seam;
    std::copy_n(cell.beside, std::size(cell.beside), child.beside);
    child.beside[2 * axis + half - low] = half == low ? low + 1 : low;
    child.parent = id;
    child.alive = true;
  }
  return {};
}

Status CellTree::join(std::uint32_t id) {
  HARIKO_GROW(journal_.reserve_more(3));
  HARIKO_TRY(note(id));
  const std::uint32_t low = std::exchange(cells_[id].children, 0);
  for (const std::uint32_t half : {low, low + 1}) {
    HARIKO_TRY(set_region(half, {}));
    cells_[half].alive = false;
  }
  return {};
}

void CellTree::free_if_dead(std::uint32_t id) {
  // The root is cell 0, so the low half of a pair is odd.
  if (!cells_[id].alive && id % 2 == 1) {
    cells_[id].parent = std::exchange(free_pair_, id);
  }
}

void CellTree::commit() {
  ++revision_;
  for (const auto& [id, before] : journal_) {
    Cell& cell = cells_[id];
    cell.twice_area = exact::twice_area(cell.region());
    twice_area_ += cell.twice_area - before.twice_area;
    if (before.edges != cell.edges) {
      give_back(before.edges, before.count);
    }
    cell.record = none;
    cell.revision = revision_;
    for (std::uint32_t above = cell.alive ? cell.parent : none;
         above != none && cells_[above].revision != revision_; above = cells_[above].parent) {
      cells_[above].revision = revision_;
    }
    free_if_dead(id);
  }
  journal_.clear();
}

void CellTree::roll_back() {
  for (const auto& [id, before] : journal_) {
    if (cells_[id].edges != before.edges) {
      give_back(cells_[id].edges, cells_[id].count);
    }
    cells_[id] = before;
    free_if_dead(id);
  }
  journal_.clear();
}

}  // namespace hariko::cells
