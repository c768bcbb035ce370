#include "polygon/triangulator.h"

namespace hariko::exact {

Triangulator::Triangulator(const Allocator* allocator)
    : indices_(allocator),
      events_(allocator),
      next_(allocator),
      previous_(allocator),
      links_(allocator),
      bands_(allocator),
      floor_of_(allocator),
      order_(allocator) {}

void Triangulator::find_ring_events(std::uint32_t begin, std::uint32_t end) {
  previous_[begin] = end - 1;
  next_[end - 1] = begin;
  // The turning vertices are gathered without branches, in memory that is not yet in use.
  std::uint32_t* const turning = indices_.data();
  std::uint32_t count = 0;
  bool was_rightward = edges_[end - 1].from.key() < edges_[end - 1].to.key();
  for (std::uint32_t i = begin; i < end; ++i) {
    const bool rightward = edges_[i].from.key() < edges_[i].to.key();
    turning[count] = i;
    count += static_cast<std::uint32_t>(rightward != was_rightward);
    was_rightward = rightward;
  }
  const auto first = static_cast<std::uint32_t>(events_.size());
  for (std::uint32_t k = 0; k < count; ++k) {
    const Edge& out = edges_[turning[k]];
    const bool convex = turn(edges_[previous_[turning[k]]].from, out.from, out.to) > 0;
    const bool opens = out.from.key() < out.to.key();
    const std::uint32_t before = first + (k == 0 ? count : k) - 1;
    const std::uint32_t after = first + (k + 1 == count ? 0 : k + 1);
    const Kind kind = opens ? (convex ? Kind::start : Kind::split) : (convex ? Kind::end : Kind::merge);
    events_.push_reserved(
        {out.from.key(), turning[k], opens ? first + k : before, opens ? first + k : after, kind});
  }
}

Status Triangulator::find_events() {
  const std::size_t count = edges_.size();
  events_.clear();
  links_.clear();
  // At most half the vertices open a band, each adds at most two more links, and so does closing it.
  // Every triangle uses up a link.
  HARIKO_GROW(next_.resize(count) && previous_.resize(count) && events_.reserve(count) &&
              links_.reserve(3 * count) && indices_.reserve(9 * count));
  for (std::uint32_t i = 0; i < count; ++i) {
    next_[i] = i + 1;
    previous_[i] = i - 1;
  }
  for_each_ring(edges_, [&](std::uint32_t begin, std::uint32_t end) { find_ring_events(begin, end); });
  std::sort(events_.begin(), events_.end(), [](const Event& a, const Event& b) {
    return a.key != b.key ? a.key < b.key : a.kind != b.kind ? a.kind < b.kind : a.vertex < b.vertex;
  });
  HARIKO_GROW(bands_.resize(events_.size()) && floor_of_.resize(events_.size()) &&
              order_.reset(events_.size()));
  return {};
}

inline std::uint32_t Triangulator::add_link(std::uint32_t vertex) {
  links_.push_reserved({edges_[vertex].from, vertex, none, none});
  return static_cast<std::uint32_t>(links_.size() - 1);
}

inline void Triangulator::add_to_floor(Band& band, std::uint32_t vertex) {
  const GridPoint point = edges_[vertex].from;
  Link* const links = links_.data();
  std::uint32_t* out = written_;
  std::uint32_t end = band.low;
  for (std::uint32_t up = links[end].up; up != none && turn(point, links[up].point, links[end].point) > 0;
       up = links[up].up) {
    *out++ = links[end].vertex;
    *out++ = vertex;
    *out++ = links[up].vertex;
    end = up;
  }
  written_ = out;
  band.low = band.tip = links[end].down = add_link(vertex);
  links[band.low].up = end;
}

inline void Triangulator::add_to_ceiling(Band& band, std::uint32_t vertex) {
  const GridPoint point = edges_[vertex].from;
  Link* const links = links_.data();
  std::uint32_t* out = written_;
  std::uint32_t end = band.high;
  for (std::uint32_t down = links[end].down;
       down != none && turn(point, links[end].point, links[down].point) > 0; down = links[down].down) {
    *out++ = links[down].vertex;
    *out++ = vertex;
    *out++ = links[end].vertex;
    end = down;
  }
  written_ = out;
  band.high = band.tip = links[end].up = add_link(vertex);
  links[band.high].down = end;
}

/// Takes the band's vertices that come before a key. No event can be among them.
bool Triangulator::advance(Band& band, std::int64_t before) {
  std::uint32_t on_floor = next_[links_[band.low].vertex];
  std::uint32_t on_ceiling = previous_[links_[band.high].vertex];
  std::int64_t floor_key = edges_[on_floor].from.key();
  std::int64_t ceiling_key = edges_[on_ceiling].from.key();
  while (std::min(floor_key, ceiling_key) < before) {
    const std::int64_t taken = std::min(floor_key, ceiling_key);
    const bool floor_first = floor_key < ceiling_key;
    std::uint32_t& vertex = floor_first ? on_floor : on_ceiling;
    std::int64_t& key = floor_first ? floor_key : ceiling_key;
    const std::uint32_t following = floor_first ? next_[vertex] : previous_[vertex];
    key = edges_[following].from.key();
    if (key < taken) [[unlikely]] {
      return false;
    }
    if (floor_first) {
      add_to_floor(band, vertex);
    } else {
      add_to_ceiling(band, vertex);
    }
    vertex = following;
  }
  return true;
}

/// The gap above every floor that is below the event's vertex.
SweepOrder::Gap Triangulator::locate(const Event& event) {
  const Edge& out = edges_[event.vertex];
  return order_.find([&](std::uint32_t floor) {
    consistent_ &= advance(bands_[floor], event.key + 1);
    const Edge& edge = edges_[links_[bands_[floor].low].vertex];
    return turn(edge.from, edge.to, edge.from == out.from ? out.to : out.from) > 0;
  });
}

bool Triangulator::open(const Event& event) {
  SweepOrder::Gap gap = locate(event);
  Band& band = bands_[event.floor];
  if (event.kind == Kind::start) {
    const std::uint32_t link = add_link(event.vertex);
    band = {link, link, link, event.ceiling};
    floor_of_[event.ceiling] = event.floor;
  } else {
    const std::uint32_t floor = order_.below(gap);
    if (floor == none) {
      return false;
    }
    // The front parts at its tip, which both halves keep.
    Band& lower = bands_[floor];
    const std::uint32_t tip = lower.tip;
    const std::uint32_t twin = add_link(links_[tip].vertex);
    links_[twin].up = std::exchange(links_[tip].up, none);
    if (links_[twin].up != none) {
      links_[links_[twin].up].down = twin;
    }
    band = {twin, lower.high == tip ? twin : lower.high, twin, lower.ceiling};
    lower.high = tip;
    lower.ceiling = event.ceiling;
    floor_of_[band.ceiling] = event.floor;
    floor_of_[event.ceiling] = floor;
    add_to_ceiling(lower, event.vertex);
    add_to_floor(band, event.vertex);
  }
  order_.insert(gap, event.floor);
  return consistent_;
}

bool Triangulator::close(const Event& event) {
  Band& upper = bands_[event.floor];
  const std::uint32_t floor = floor_of_[event.ceiling];
  if ((floor == event.floor) != (event.kind == Kind::end) || !advance(upper, event.key)) {
    return false;
  }
  add_to_floor(upper, event.vertex);
  order_.erase(event.floor);
  if (event.kind == Kind::merge) {
    Band& lower = bands_[floor];
    if (!advance(lower, event.key)) {
      return false;
    }
    add_to_ceiling(lower, event.vertex);
    const std::uint32_t above = links_[upper.low].up;
    links_[lower.high].up = above;
    links_[above].down = lower.high;
    lower.high = upper.high;
    lower.ceiling = upper.ceiling;
    floor_of_[upper.ceiling] = floor;
  }
  return true;
}

Status Triangulator::run(Region region) {
  edges_ = region;
  consistent_ = true;
  indices_.clear();
  HARIKO_TRY(find_events());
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
