#include "destructible/pages.h"

#include "core/cache.h"

namespace hariko::cells {

Pages::Pages(const Allocator* allocator)
    : pages_(allocator),
      page_of_(allocator),
      changed_(allocator),
      all_views_(allocator),
      changed_views_(allocator),
      touched_(allocator),
      removed_(allocator),
      staged_(allocator),
      staged_vertices_(allocator),
      staged_indices_(allocator),
      ranks_(allocator) {}

void Pages::configure(const MeshFormat& format, std::uint32_t page_vertices) {
  format_ = format;
  // A page takes new meshes up to twice this, and is split afterwards.
  split_above_ = std::min(page_vertices, format.max_page_vertices / 2);
}

template <class Work>
void Pages::with_indices(Page& page, Work work) {
  if (format_.index_width == IndexWidth::bits16) {
    work(page.narrow);
  } else {
    work(page.wide);
  }
}

Status Pages::start(std::size_t cells) {
  for (const std::uint32_t page : touched_) {
    pages_[page].coming = {};
    pages_[page].touched = false;
  }
  touched_.clear();
  removed_.clear();
  staged_.clear();
  staged_vertices_.clear();
  staged_indices_.clear();
  staged_so_far_ = {};
  overflow_ = none;
  first_empty_ = 0;
  HARIKO_GROW(page_of_.reserve(cells));
  while (page_of_.size() < cells) {
    page_of_.push_reserved(none);
  }
  return {};
}

Status Pages::touch(std::uint32_t page) {
  Page& held = pages_[page];
  if (!held.touched) {
    HARIKO_GROW(touched_.push(page));
    held.touched = true;
    // The commit will move the end of the page, and the cells are triangulated in the meantime.
    const auto prefetch_end = [](auto items, std::size_t count) {
      prefetch(items.last(std::min(count, items.size())));
    };
    prefetch(held.slots.span());
    prefetch_end(held.vertices.span(), 50);
    with_indices(held, [&](auto& indices) { prefetch_end(indices.span(), 500); });
  }
  return {};
}

Status Pages::stage_removal(std::uint32_t cell) {
  if (page_of_[cell] == none) {
    return {};
  }
  HARIKO_GROW(removed_.push(cell));
  return touch(page_of_[cell]);
}

Status Pages::add_page() {
  const std::size_t count = pages_.size() + 1;
  HARIKO_GROW(changed_.reserve(count) && all_views_.reserve(count) && changed_views_.reserve(count) &&
              pages_.push(Page(pages_.allocator())));
  return {};
}

/// The lowest id that is free, so that ids depend on nothing but the pages themselves.
Result<std::uint32_t> Pages::find_empty_page() {
  while (first_empty_ < size() &&
         (!pages_[first_empty_].slots.empty() || pages_[first_empty_].coming.vertices > 0)) {
    ++first_empty_;
  }
  HARIKO_TRY(first_empty_ == size() ? add_page() : Status{});
  return first_empty_;
}

Status Pages::make_room(Page& page, const Tally& more) {
  bool grown = page.slots.reserve_more(more.slots) && page.vertices.reserve_more(more.vertices);
  with_indices(page, [&](auto& indices) { grown = grown && indices.reserve_more(more.indices); });
  return grown ? Status{} : out_of_memory();
}

Status Pages::stage_mesh(std::uint32_t cell, GridPoint corner, std::uint32_t page, bool exactly) {
  const auto vertices = static_cast<std::uint32_t>(staged_vertices_.size());
  const auto indices = static_cast<std::uint32_t>(staged_indices_.size());
  const Slot slot = {cell, corner, vertices - std::exchange(staged_so_far_.vertices, vertices),
                     indices - std::exchange(staged_so_far_.indices, indices)};
  if (slot.vertices == 0) {
    return {};
  }
  const auto has_room = [&](std::uint32_t id, std::uint32_t most) {
    return id != none && pages_[id].vertices.size() + pages_[id].coming.vertices + slot.vertices <= most;
  };
  if (exactly) {
    while (page >= size()) {
      HARIKO_TRY(add_page());
    }
    HARIKO_TRY(has_room(page, format_.max_page_vertices)
                   ? Status{}
                   : invalid_input("the save is damaged: a page is too large"));
  } else if (!has_room(page, 2 * split_above_)) {
    if (!has_room(overflow_, split_above_)) {
      const Result<std::uint32_t> empty = find_empty_page();
      HARIKO_TRY(empty.status());
      overflow_ = empty.value();
    }
    page = overflow_;
  }
  HARIKO_TRY(touch(page));
  pages_[page].coming.count(slot);
  HARIKO_GROW(staged_.push({slot, page}));
  return make_room(pages_[page], pages_[page].coming);
}

/// Closes the gaps of the slots whose cells have left the page, moving each run of slots at once.
void Pages::drop_vacant_slots(Page& page) {
  with_indices(page, [&](auto& indices) {
    using Index = std::remove_reference_t<decltype(indices[0])>;
    Tally read;
    Tally written;
    while (read.slots < page.slots.size()) {
      const Tally run = read;
      while (read.slots < page.slots.size() && page.slots[read.slots].cell != none) {
        read.count(page.slots[written.slots++] = page.slots[read.slots]);
      }
      if (const auto shift = static_cast<Index>(run.vertices - written.vertices); shift != 0) {
        std::copy(page.vertices.data() + run.vertices, page.vertices.data() + read.vertices,
                  page.vertices.data() + written.vertices);
        std::transform(indices.data() + run.indices, indices.data() + read.indices,
                       indices.data() + written.indices,
                       [shift](Index index) { return static_cast<Index>(index - shift); });
      }
      written.vertices += read.vertices - run.vertices;
      written.indices += read.indices - run.indices;
      while (read.slots < page.slots.size() && page.slots[read.slots].cell == none) {
        read.count(page.slots[read.slots]);
      }
    }
    page.slots.truncate(written.slots);
    page.vertices.truncate(written.vertices);
    indices.truncate(written.indices);
  });
}

/// `first` is the index that names `vertices[0]`.
template <class Index>
void Pages::append(std::uint32_t page, const Slot& slot, const Vertex* vertices, const Index* indices,
                   std::uint32_t first) {
  Page& into = pages_[page];
  const auto shift = static_cast<std::uint32_t>(into.vertices.size()) - first;
  with_indices(into, [&](auto& stored) {
    std::transform(indices, indices + slot.indices, stored.end(),
                   [shift](Index index) { return index + shift; });
    stored.truncate(stored.size() + slot.indices);
  });
  into.vertices.truncate(std::copy_n(vertices, slot.vertices, into.vertices.end()) - into.vertices.begin());
  into.slots.push_reserved(slot);
  page_of_[slot.cell] = page;
}

void Pages::mark_changed(std::uint32_t page) {
  if (!std::exchange(pages_[page].changed, true)) {
    changed_.push_reserved(page);
  }
}

template <class Chosen>
Status Pages::move_slots(std::uint32_t from, std::uint32_t to, Chosen chosen) {
  Page& source = pages_[from];
  const auto count = [](const auto& items) { return static_cast<std::uint32_t>(items.size()); };
  HARIKO_TRY(make_room(pages_[to], {count(source.slots), count(source.vertices), count(view(from).indices)}));
  Tally read;
  for (Slot& slot : source.slots) {
    if (chosen(slot)) {
      with_indices(source, [&](auto& indices) {
        append(to, slot, &source.vertices[read.vertices], indices.data() + read.indices, read.vertices);
      });
      slot.cell = none;
    }
    read.count(slot);
  }
  drop_vacant_slots(source);
  mark_changed(to);
  return {};
}

/// Moves the cells beyond the median, along the page's longer side, to an empty page.
Status Pages::split(std::uint32_t page) {
  const Result<std::uint32_t> other = find_empty_page();
  HARIKO_TRY(other.status());
  Page& full = pages_[page];
  GridBox box;
  for (const Slot& slot : full.slots) {
    box.include(slot.corner);
  }
  const bool tall = box.size().y > box.size().x;
  const auto rank = [tall](const Slot& slot) {
    return (tall ? GridPoint{slot.corner.y, slot.corner.x} : slot.corner).key();
  };
  HARIKO_GROW(ranks_.resize(full.slots.size()));
  std::transform(full.slots.begin(), full.slots.end(), ranks_.begin(), rank);
  std::int64_t* const median = ranks_.begin() + ranks_.size() / 2;
  std::nth_element(ranks_.begin(), median, ranks_.end());
  return move_slots(page, other.value(), [&](const Slot& slot) { return rank(slot) >= *median; });
}

/// Without the memory for this, the pages are still good as they are.
void Pages::rebalance() {
  std::uint32_t last_small = none;
  const std::size_t join_up_to = split_above_ * 3 / 4;
  for (const std::uint32_t page : touched_) {
    const std::size_t size = pages_[page].vertices.size();
    if (size > split_above_ && pages_[page].slots.size() > 1) {
      static_cast<void>(split(page));
    } else if (size > 0 && last_small != none && size + pages_[last_small].vertices.size() <= join_up_to) {
      static_cast<void>(move_slots(page, last_small, [](const Slot&) { return true; }));
    } else if (size > 0 && size < join_up_to) {
      last_small = page;
    }
  }
}

void Pages::commit() {
  for (const std::uint32_t cell : removed_) {
    Buffer<Slot>& slots = pages_[std::exchange(page_of_[cell], none)].slots;
    // Cells that changed lately are at the end, and are the likeliest to change again.
    Slot* slot = slots.end();
    while ((--slot)->cell != cell) {
    }
    slot->cell = none;
  }
  for (const std::uint32_t page : touched_) {
    drop_vacant_slots(pages_[page]);
    mark_changed(page);
  }
  Tally read;
  for (const auto& [slot, page] : staged_) {
    append(page, slot, &staged_vertices_[read.vertices], staged_indices_.data() + read.indices, 0);
    read.count(slot);
  }
}

MeshPage Pages::view(std::uint32_t page) const {
  const Page& held = pages_[page];
  const bool narrow = format_.index_width == IndexWidth::bits16;
  return {page, held.vertices.span(),
          narrow ? IndexView{held.narrow.data(), held.narrow.size(), IndexWidth::bits16}
                 : IndexView{held.wide.data(), held.wide.size(), IndexWidth::bits32}};
}

std::span<const MeshPage> Pages::all() {
  all_views_.clear();
  for (std::uint32_t page = 0; page < size(); ++page) {
    if (!pages_[page].vertices.empty()) {
      all_views_.push_reserved(view(page));
    }
  }
  return all_views_.span();
}

std::span<const MeshPage> Pages::take_changed() {
  changed_views_.clear();
  for (const std::uint32_t page : changed_) {
    pages_[page].changed = false;
    changed_views_.push_reserved(view(page));
  }
  changed_.clear();
  return changed_views_.span();
}

}  // namespace hariko::cells
