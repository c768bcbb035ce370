#include "polygon/convex_parts.h"

#include "polygon/small_sort.h"

namespace hariko::exact {
namespace {

/// Flipping can take quadratic time, and only improves the parts, so it has a budget.
constexpr std::size_t flip_tests_per_side = 24;

/// Whether the angles at `c` and `d`, which face the diagonal from `a` to `b`, pass a half turn.
bool wants_flip(GridPoint a, GridPoint b, GridPoint c, GridPoint d) {
  const double first = static_cast<double>(turn(a, b, c)) * static_cast<double>(dot(a - d, b - d));
  const double second = static_cast<double>(turn(b, a, d)) * static_cast<double>(dot(a - c, b - c));
  constexpr double tie = 1e-9;
  return first + second < -tie * std::abs(first) && turn(c, a, d) > 0 && turn(d, b, c) > 0;
}

}  // namespace

ConvexPartitioner::ConvexPartitioner(const Allocator* allocator)
    : sides_(allocator),
      first_leaving_(allocator),
      next_leaving_(allocator),
      suspects_(allocator),
      diagonals_(allocator),
      corners_(allocator),
      ends_(allocator) {}

void ConvexPartitioner::join(std::uint32_t from, std::uint32_t to) {
  sides_[from].next = to;
  sides_[to].previous = from;
}

/// A diagonal's first side waits in a list at its higher-numbered end until its twin arrives.
Status ConvexPartitioner::connect(Region region, std::span<const std::uint32_t> triangles) {
  HARIKO_GROW(sides_.resize(triangles.size()) && next_leaving_.resize(triangles.size()) &&
              first_leaving_.assign(region.size(), none) && suspects_.reserve(triangles.size()));
  suspects_.clear();
  for (std::uint32_t side = 0; side < triangles.size(); ++side) {
    const std::uint32_t corner = side % 3;
    const std::uint32_t next = corner == 2 ? side - 2 : side + 1;
    const std::uint32_t from = triangles[side];
    const std::uint32_t to = triangles[next];
    sides_[side] = {region[from].from, next, corner == 0 ? side + 2 : side - 1, none};
    if (region[from].to == region[to].from) {
      continue;
    }
    std::uint32_t* waiting = &first_leaving_[std::max(from, to)];
    while (*waiting != none && (triangles[*waiting] != to || triangles[sides_[*waiting].next] != from)) {
      waiting = &next_leaving_[*waiting];
    }
    if (*waiting == none) {
      next_leaving_[side] = std::exchange(first_leaving_[std::max(from, to)], side);
    } else {
      sides_[side].twin = *waiting;
      sides_[*waiting].twin = side;
      *waiting = next_leaving_[*waiting];
      suspects_.push_reserved(side);
    }
  }
  return {};
}

Status ConvexPartitioner::flip_towards_delaunay() {
  for (std::size_t budget = flip_tests_per_side * sides_.size(); budget > 0 && !suspects_.empty(); --budget) {
    const std::uint32_t ab = suspects_.back();
    suspects_.pop();
    const std::uint32_t ba = sides_[ab].twin;
    const std::uint32_t bc = sides_[ab].next;
    const std::uint32_t ca = sides_[ab].previous;
    const std::uint32_t ad = sides_[ba].next;
    const std::uint32_t db = sides_[ba].previous;
    if (!wants_flip(sides_[ab].point, sides_[ba].point, sides_[ca].point, sides_[db].point)) {
      continue;
    }
    sides_[ab].point = sides_[db].point;
    sides_[ba].point = sides_[ca].point;
    for (const auto& [diagonal, second, third] : {std::array{ab, ca, ad}, std::array{ba, db, bc}}) {
      join(diagonal, second);
      join(second, third);
      join(third, diagonal);
      HARIKO_GROW((sides_[second].twin == none || suspects_.push(second)) &&
                  (sides_[third].twin == none || suspects_.push(third)));
    }
  }
  return {};
}

std::uint32_t ConvexPartitioner::count_sides(std::uint32_t side) const {
  std::uint32_t count = 1;
  for (std::uint32_t other = sides_[side].next; other != side; other = sides_[other].next) {
    ++count;
  }
  return count;
}

bool ConvexPartitioner::merges_well(std::uint32_t side, std::uint32_t max_vertices) const {
  const auto stays_convex = [&](const Side& leaving) {
    const Side& beyond = sides_[sides_[sides_[leaving.twin].next].next];
    return turn(sides_[leaving.previous].point, leaving.point, beyond.point) >= 0;
  };
  const std::uint32_t twin = sides_[side].twin;
  return stays_convex(sides_[side]) && stays_convex(sides_[twin]) &&
         count_sides(side) + count_sides(twin) - 2 <= max_vertices;
}

/// The longest diagonals go first: they are the ones that bound slivers.
Status ConvexPartitioner::merge(std::uint32_t max_vertices) {
  diagonals_.clear();
  HARIKO_GROW(diagonals_.reserve(sides_.size() / 2));
  for (std::uint32_t side = 0; side < sides_.size(); ++side) {
    if (sides_[side].twin < side && merges_well(side, max_vertices)) {
      const GridPoint span = sides_[side].point - sides_[sides_[side].twin].point;
      diagonals_.push_reserved({dot(span, span), side});
    }
  }
  small_sort(diagonals_.span(), [](const Diagonal& a, const Diagonal& b) {
    return a.length_squared != b.length_squared ? a.length_squared > b.length_squared : a.side < b.side;
  });
  for (const Diagonal& diagonal : diagonals_) {
    if (merges_well(diagonal.side, max_vertices)) {
      Side& side = sides_[diagonal.side];
      Side& twin = sides_[side.twin];
      join(side.previous, twin.next);
      join(twin.previous, side.next);
      side.next = twin.next = none;
    }
  }
  return {};
}

Status ConvexPartitioner::collect() {
  corners_.clear();
  ends_.clear();
  HARIKO_GROW(corners_.reserve(sides_.size()) && ends_.reserve(sides_.size() / 3));
  for (std::uint32_t first = 0; first < sides_.size(); ++first) {
    if (sides_[first].next == none) {
      continue;
    }
    for (std::uint32_t id = first; sides_[id].next != none; id = std::exchange(sides_[id].next, none)) {
      const Side& side = sides_[id];
      if (turn(sides_[side.previous].point, side.point, sides_[side.next].point) > 0) {
        corners_.push_reserved(side.point);
      }
    }
    ends_.push_reserved(static_cast<std::uint32_t>(corners_.size()));
  }
  return {};
}

Status ConvexPartitioner::run(Region region, std::span<const std::uint32_t> triangles,
                              std::uint32_t max_vertices) {
  HARIKO_TRY(connect(region, triangles));
  HARIKO_TRY(flip_towards_delaunay());
  HARIKO_TRY(merge(max_vertices));
  return collect();
}

}  // namespace hariko::exact
