#include "polygon/noding.h"

#include "polygon/small_sort.h"

namespace hariko::exact {
namespace {

/// An edge's line is within 0.71 of its rounded form, and within 0.71 of a pixel that it passes.
constexpr double margin = 1.5;
constexpr std::size_t few_runs = 24;
constexpr std::size_t few_edges = 96;
constexpr int deepest = 96;
constexpr int divider_attempts = 4;
constexpr std::size_t most_bends = std::size_t{1} << 24;
constexpr Status too_tangled = past_limit("the edges cross more than 8 million times");

/// One bit for each way in which an edge moves.
unsigned headings(const Edge& edge) {
  const GridPoint step = edge.to - edge.from;
  return static_cast<unsigned>(step.x > 0) | static_cast<unsigned>(step.y > 0) << 1U |
         static_cast<unsigned>(step.x < 0) << 2U | static_cast<unsigned>(step.y < 0) << 3U;
}

bool is_uncut(const Edge& edge) {
  return edge.offset == 0 && edge.direction == edge.to - edge.from;
}

/// Whether `edge` lies wholly on one side of `line`'s line.
inline bool lies_beside(const Edge& edge, const Edge& line) {
  const std::int64_t start = line.side(edge.from);
  const std::int64_t end = line.side(edge.to);
  return (start ^ end) >= 0 && line.clears(std::min(std::abs(start), std::abs(end)));
}

/// Every pair of edges is tested, and then every crossing against every edge. Among many edges the second
/// counts for more, and makes a lattice worth dividing, though each half keeps three quarters of its edges.
double cost_of_testing(std::size_t edges) {
  const auto count = static_cast<double>(edges);
  return count * count * static_cast<double>(std::max(edges, few_edges));
}

}  // namespace

struct Noder::Part {
  std::size_t begin;
  std::size_t end;
  std::size_t edges = 0;
  bool one_chain = true;
  /// Of the runs' middles.
  Point mean;
  Point spread;
};

Noder::Noder(const Allocator* allocator)
    : bends_(allocator),
      junction_(allocator),
      previous_(allocator),
      runs_(allocator),
      high_runs_(allocator),
      boxes_(allocator),
      crossings_(allocator) {}

Status Noder::run(Region rings, const GridBox* cell) {
  cell_ = cell;
  edges_ = rings;
  bends_.clear();
  HARIKO_GROW(junction_.assign(rings.size(), 0));
  HARIKO_TRY(find_chains());
  HARIKO_TRY(search(0, runs_.size(), 0));
  const auto order = [](const Bend& bend) { return std::uint64_t{bend.edge} << 32 | bend.progress; };
  small_sort(bends_.span(), [&](const Bend& a, const Bend& b) { return order(a) < order(b); });
  const auto same = [&](const Bend& a, const Bend& b) { return order(a) == order(b); };
  bends_.truncate(std::unique(bends_.begin(), bends_.end(), same) - bends_.begin());
  return {};
}

Noder::Run Noder::whole_run(std::uint32_t first, std::uint32_t count, std::uint32_t chain) const {
  return {edges_[first].from.real(), edges_[first + count - 1].to.real(), first, count, chain};
}

Status Noder::find_chains() {
  runs_.clear();
  HARIKO_GROW(previous_.resize(edges_.size()));
  std::uint32_t ring_start = 0;
  std::uint32_t chain_start = 0;
  unsigned seen = 0;
  const auto end_chain = [&](std::uint32_t end) {
    const std::uint32_t first = std::exchange(chain_start, end);
    seen = 0;
    return runs_.push(whole_run(first, end - first, first));
  };
  for (std::uint32_t i = 0; i < edges_.size(); ++i) {
    const unsigned heading = headings(edges_[i]);
    if (((seen | heading) & (seen | heading) >> 2U) != 0) {
      HARIKO_GROW(end_chain(i));
    }
    seen |= heading;
    previous_[i] = i - 1;
    if (edges_[i].is(Edge::closes)) {
      HARIKO_GROW(end_chain(i + 1));
      previous_[std::exchange(ring_start, i + 1)] = i;
    }
  }
  return {};
}

Noder::Part Noder::survey(std::size_t begin, std::size_t end) const {
  Part part = {begin, end};
  const Point reference = runs_[begin].a * 2;
  Point sum;
  Point squares;
  for (std::size_t i = begin; i < end; ++i) {
    const Run& run = runs_[i];
    const Point twice_middle = run.a + run.b - reference;
    sum = sum + twice_middle;
    squares = squares + Point{twice_middle.x * twice_middle.x, twice_middle.y * twice_middle.y};
    part.edges += run.count;
    part.one_chain &= run.chain == runs_[begin].chain;
  }
  const auto count = static_cast<double>(end - begin);
  part.mean = (reference + sum / count) / 2;
  part.spread = squares - Point{sum.x * sum.x, sum.y * sum.y} / count;
  return part;
}

Noder::Divider Noder::divider(const Part& part, int attempt) const {
  Point normal = (part.spread.x >= part.spread.y) == (attempt == 0) ? Point{1, 0} : Point{0, 1};
  if (attempt == 1 || attempt == 3) {
    const Run& sample = runs_[part.begin + (part.end - part.begin) * (attempt + 1) / 5];
    const Point along = (edges_[sample.first + sample.count - 1].to - edges_[sample.first].from).real();
    normal = perpendicular(along) / length(along);
    return {normal, dot(normal, sample.a)};
  }
  return {normal, dot(normal, part.mean)};
}

/// False for a run that comes within the margin of the line.
inline bool Noder::place_whole(const Run& run, const Divider& line, std::size_t& low_edges,
                               std::size_t& high_edges) {
  const double twice_middle = dot(line.normal, run.a + run.b) - 2 * line.at;
  const Point reach = {line.normal.x * (run.b.x - run.a.x), line.normal.y * (run.b.y - run.a.y)};
  const double twice_reach =
      run.count == 1 ? std::abs(reach.x + reach.y) : std::abs(reach.x) + std::abs(reach.y);
  if (std::abs(twice_middle) <= twice_reach + 2 * margin) {
    return false;
  }
  (twice_middle < 0 ? low_edges : high_edges) += run.count;
  (twice_middle < 0 ? runs_ : high_runs_).push_reserved(run);
  return true;
}

void Noder::place(const Run& run, const Divider& line, std::size_t& low_edges, std::size_t& high_edges) {
  if (place_whole(run, line, low_edges, high_edges)) {
    return;
  }
  if (run.count > 1) {
    const std::uint32_t half = run.count / 2;
    place(whole_run(run.first, half, run.chain), line, low_edges, high_edges);
    place(whole_run(run.first + half, run.count - half, run.chain), line, low_edges, high_edges);
    return;
  }
  const double at_a = dot(line.normal, run.a) - line.at;
  const double at_b = dot(line.normal, run.b) - line.at;
  const Point size = run.b - run.a;
  const auto part_up_to = [&](double sign) {
    const double limit = sign * margin;
    const auto trimmed = [&](Point end, double at_end) {
      return sign * at_end <= margin || at_a == at_b ? end : run.a + size * ((limit - at_a) / (at_b - at_a));
    };
    return Run{trimmed(run.a, at_a), trimmed(run.b, at_b), run.first, 1, run.chain};
  };
  ++low_edges;
  ++high_edges;
  runs_.push_reserved(part_up_to(1));
  high_runs_.push_reserved(part_up_to(-1));
}

/// Pushes the low side's runs on the stack, and leaves the high side's in `high_runs_`.
Status Noder::divide(const Part& part, const Divider& line, std::size_t& low_edges, std::size_t& high_edges) {
  high_runs_.clear();
  low_edges = 0;
  high_edges = 0;
  HARIKO_GROW(runs_.reserve_more(part.edges) && high_runs_.reserve(part.edges));
  for (const Run& run : std::span(&runs_[part.begin], part.end - part.begin)) {
    if (!place_whole(run, line, low_edges, high_edges)) {
      place(run, line, low_edges, high_edges);
    }
  }
  return {};
}

/// Searches the top stretch of the stack, and pops it.
Status Noder::search(std::size_t begin, std::size_t end, int depth) {
  if (end - begin < 2) {
    runs_.truncate(begin);
    return {};
  }
  const Part part = edges_.size() <= few_runs ? Part{begin, end, edges_.size(), false} : survey(begin, end);
  const bool small = (end - begin <= few_runs && part.edges <= few_edges) || depth == deepest;
  // A divider that repeats few edges is taken at once; otherwise the best one is, if it saves anything.
  double least_cost = cost_of_testing(part.edges);
  int best = -1;
  int placed = -1;
  std::size_t low = 0;
  std::size_t high = 0;
  while (!part.one_chain && !small && placed + 1 < divider_attempts) {
    runs_.truncate(end);
    HARIKO_TRY(divide(part, divider(part, ++placed), low, high));
    if (const double cost = cost_of_testing(low) + cost_of_testing(high); cost < least_cost) {
      least_cost = cost;
      best = placed;
      if (low + high <= part.edges + part.edges / 3) {
        break;
      }
    }
  }
  if (best < 0) {
    HARIKO_TRY(part.one_chain ? Status{} : test_all(begin, end));
    runs_.truncate(begin);
    return {};
  }
  if (best != placed) {
    runs_.truncate(end);
    HARIKO_TRY(divide(part, divider(part, best), low, high));
  }
  const std::size_t middle =
      std::copy(runs_.begin() + end, runs_.end(), runs_.begin() + begin) - runs_.begin();
  runs_.truncate(middle);
  HARIKO_GROW(runs_.append(high_runs_.span()));
  HARIKO_TRY(search(middle, runs_.size(), depth + 1));
  return search(begin, middle, depth + 1);
}

Status Noder::test_all(std::size_t begin, std::size_t end) {
  const std::span<const Run> runs(runs_.data() + begin, end - begin);
  HARIKO_GROW(boxes_.resize(runs.size()));
  crossings_.clear();
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const Run& run = runs[i];
    const GridBox box = GridBox::around(edges_[run.first].from, edges_[run.first + run.count - 1].to);
    boxes_[i] = box;
    for (std::size_t k = 0; k < i; ++k) {
      if (box.overlaps(boxes_[k]) && runs[k].chain != run.chain) {
        HARIKO_TRY(test_runs(runs[k], run, box));
      }
    }
  }
  small_sort(crossings_.span(), [](GridPoint a, GridPoint b) { return a.key() < b.key(); });
  for (const GridPoint pixel :
       std::span(crossings_.begin(), std::unique(crossings_.begin(), crossings_.end()))) {
    for (std::size_t i = 0; i < runs.size(); ++i) {
      const std::uint32_t count = boxes_[i].contains(pixel) ? runs[i].count : 0;
      for (std::uint32_t edge = runs[i].first; edge < runs[i].first + count; ++edge) {
        if (edges_[edge].passes_through(pixel)) {
          HARIKO_TRY(bend(edge, pixel));
        }
      }
    }
  }
  return {};
}

Status Noder::test_runs(const Run& one, const Run& other, const GridBox& other_box) {
  for (std::uint32_t i = one.first; i < one.first + one.count; ++i) {
    const GridBox box = edges_[i].box();
    const std::uint32_t count = box.overlaps(other_box) ? other.count : 0;
    for (std::uint32_t k = other.first; k < other.first + count; ++k) {
      if (box.overlaps(edges_[k].box())) {
        HARIKO_TRY(test_edges(i, k));
      }
    }
  }
  return {};
}

/// Only starts are tested: an edge's end is the start of the next, which is in the same part.
Status Noder::test_edges(std::uint32_t one, std::uint32_t other) {
  const Edge& a = edges_[one];
  const Edge& b = edges_[other];
  if (previous_[one] != other && b.passes_through(a.from)) {
    HARIKO_TRY(touch(one, other));
  }
  if (previous_[other] != one && a.passes_through(b.from)) {
    HARIKO_TRY(touch(other, one));
  }
  const bool hinged = (a.to == b.from || b.to == a.from) && is_uncut(a) && is_uncut(b);
  GridPoint pixel;
  if (hinged || lies_beside(a, b) || lies_beside(b, a) || !find_crossing(a, b, pixel) || pixel == a.from ||
      pixel == a.to || pixel == b.from || pixel == b.to || is_on_seam(one) || is_on_seam(other)) {
    return {};
  }
  if (crossings_.size() >= most_bends) {
    return too_tangled;
  }
  HARIKO_GROW((!crossings_.empty() && crossings_.back() == pixel) || crossings_.push(pixel));
  return {};
}

Status Noder::touch(std::uint32_t vertex, std::uint32_t edge) {
  junction_[vertex] = 1;
  const bool seam_only = is_on_seam(vertex) && is_on_seam(previous_[vertex]) && !is_on_seam(edge);
  return seam_only ? Status{} : bend(edge, edges_[vertex].from);
}

Status Noder::bend(std::uint32_t edge, GridPoint pixel) {
  if (pixel == edges_[edge].from || pixel == edges_[edge].to) {
    return {};
  }
  if (bends_.size() >= most_bends) {
    return too_tangled;
  }
  HARIKO_GROW(bends_.push({edge, static_cast<std::uint32_t>(edges_[edge].progress(pixel)), pixel}));
  return {};
}

}  // namespace hariko::exact
