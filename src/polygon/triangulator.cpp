#include "polygon/triangulator.h"

#include "polygon/small_sort.h"

namespace hariko::exact {

Triangulator::Triangulator(const Allocator* allocator)
    : indices_(allocator), links_(allocator), events_(allocator), bands_(allocator), order_(allocator) {}

inline std::int64_t Triangulator::turn(const Link& a, const Link& b, const Link& c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// Makes the links and events of the ring that starts at `begin`, and returns its end.
std::uint32_t Triangulator::link_ring(Region region, std::uint32_t begin) {
  Link* const first = &links_[begin];
  Link* link = first;
  // Every vertex is written as an event, and only those that turn are kept: there is no branch.
  Event* const first_event = events_.end();
  Event* event = first_event;
  std::int64_t key = region[begin].from.key();
  const bool starts_rightward = key < region[begin].to.key();
  bool was_rightward = starts_rightward;
  std::uint32_t end = begin;
  for (bool closed = false; !closed; ++link) {
    const Edge& edge = region[end];
    *link = {edge.from.x, edge.from.y, key,  link + 1, link - (link == first ? 0 : 1),
             nullptr,     nullptr,     end++};
    const bool rightward = std::exchange(key, edge.to.key()) < edge.to.key();
    event->link = link;
    event += static_cast<int>(std::exchange(was_rightward, rightward) != rightward);
    closed = edge.is(Edge::closes);
  }
  first->previous = link - 1;
  first->previous->next = first;
  event->link = first;
  event += static_cast<int>(was_rightward != starts_rightward);

  const auto lowest = static_cast<std::uint32_t>(first_event - events_.begin());
  const auto highest = static_cast<std::uint32_t>(event - events_.begin()) - 1;
  events_.truncate(event - events_.begin());
  for (std::uint32_t i = lowest; i < events_.size(); ++i) {
    const Link& corner = *events_[i].link;
    const bool convex = turn(*corner.previous, corner, *corner.next) > 0;
    const bool opens = corner.key < corner.next->key;
    events_[i].floor = opens ? i : i == lowest ? highest : i - 1;
    events_[i].ceiling = opens ? i : i == highest ? lowest : i + 1;
    events_[i].kind = opens ? (convex ? Kind::start : Kind::split) : (convex ? Kind::end : Kind::merge);
  }
  return end;
}

/// For a vertex that is on two fronts.
inline Triangulator::Link* Triangulator::twin_of(const Link& link) {
  links_.push_reserved(link);
  return &links_.back();
}

/// Returns the new end of the indices.
inline std::uint32_t* Triangulator::add_to_floor(Band& band, Link* link, std::uint32_t* out) {
  Link* end = band.low;
  for (Link* up = end->up; up != nullptr && turn(*link, *up, *end) > 0; up = up->up) {
    *out++ = end->vertex;
    *out++ = link->vertex;
    *out++ = up->vertex;
    end = up;
  }
  link->up = end;
  band.low = band.tip = end->down = link;
  return out;
}

inline std::uint32_t* Triangulator::add_to_ceiling(Band& band, Link* link, std::uint32_t* out) {
  Link* end = band.high;
  for (Link* down = end->down; down != nullptr && turn(*link, *end, *down) > 0; down = down->down) {
    *out++ = down->vertex;
    *out++ = link->vertex;
    *out++ = end->vertex;
    end = down;
  }
  link->down = end;
  band.high = band.tip = end->up = link;
  return out;
}

/// Takes the band's vertices that come before a key. Fails if an event is among them.
bool Triangulator::advance(Band& band, std::int64_t before) {
  Band front = band;
  std::uint32_t* out = written_;
  for (;;) {
    Link* const on_floor = front.low->next;
    Link* const on_ceiling = front.high->previous;
    if (on_floor->key < on_ceiling->key) {
      if (on_floor->key >= before || on_floor->next->key < on_floor->key) {
        break;
      }
      out = add_to_floor(front, on_floor, out);
    } else {
      if (on_ceiling->key >= before || on_ceiling->previous->key < on_ceiling->key) {
        break;
      }
      out = add_to_ceiling(front, on_ceiling, out);
    }
  }
  written_ = out;
  band = front;
  return std::min(front.low->next->key, front.high->previous->key) >= before;
}

bool Triangulator::open(const Event& event) {
  Link* const link = event.link;
  bool consistent = true;
  SweepOrder::Gap gap = order_.find([&](std::uint32_t floor) {
    consistent &= advance(bands_[floor], link->key + 1);
    const Link& start = *bands_[floor].low;
    return turn(start, *start.next, start.key == link->key ? *link->next : *link) > 0;
  });
  Band& band = bands_[event.floor];
  if (event.kind == Kind::start) {
    band = {link, link, link, event.ceiling, event.floor};
  } else {
    const std::uint32_t floor = order_.below(gap);
    if (floor == none) {
      return false;
    }
    // The front parts at its tip, which both halves keep.
    Band& lower = bands_[floor];
    Link* const tip = lower.tip;
    Link* const twin = twin_of(*tip);
    twin->down = tip->up = nullptr;
    if (twin->up != nullptr) {
      twin->up->down = twin;
    }
    band = {twin, lower.high == tip ? twin : lower.high, twin, lower.ceiling, floor};
    bands_[band.ceiling].floor_of_ceiling = event.floor;
    lower.high = tip;
    lower.ceiling = event.ceiling;
    written_ = add_to_floor(band, twin_of(*link), written_);
    written_ = add_to_ceiling(lower, link, written_);
  }
  order_.insert(gap, event.floor);
  return consistent;
}

bool Triangulator::close(const Event& event) {
  Link* const link = event.link;
  Band& upper = bands_[event.floor];
  const std::uint32_t floor = bands_[event.ceiling].floor_of_ceiling;
  if ((floor == event.floor) != (event.kind == Kind::end) || !advance(upper, link->key)) {
    return false;
  }
  written_ = add_to_floor(upper, link, written_);
  order_.erase(event.floor);
  if (event.kind == Kind::merge) {
    Band& lower = bands_[floor];
    if (!advance(lower, link->key)) {
      return false;
    }
    // The vertex joins the two fronts into one.
    written_ = add_to_ceiling(lower, link, written_);
    lower.high = upper.high;
    lower.ceiling = upper.ceiling;
    bands_[upper.ceiling].floor_of_ceiling = floor;
  }
  return true;
}

Status Triangulator::run(Region region) {
  const std::size_t count = region.size();
  indices_.clear();
  events_.clear();
  // At most half the vertices are splits, each adds two links, and every triangle uses one up.
  HARIKO_GROW(links_.reserve(2 * count) && events_.reserve(count + 1) && indices_.reserve(6 * count));
  links_.truncate(count);
  for (std::uint32_t begin = 0; begin < count;) {
    begin = link_ring(region, begin);
  }
  small_sort(events_.span(), [](const Event& a, const Event& b) {
    return a.link->key != b.link->key ? a.link->key < b.link->key
           : a.kind != b.kind         ? a.kind < b.kind
                                      : a.link < b.link;
  });
  HARIKO_GROW(bands_.resize(events_.size()) && order_.reset(events_.size()));
  written_ = indices_.data();
  for (const Event& event : events_) {
    if (!(event.kind >= Kind::split ? open(event) : close(event))) {
      return invalid_input("the rings cross each other");
    }
  }
  indices_.truncate(written_ - indices_.data());
  return {};
}

}  // namespace hariko::exact
