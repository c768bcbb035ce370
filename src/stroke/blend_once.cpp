// Deciding what each triangle of the draft keeps.
#include "stroke/blend_once.h"

#include <algorithm>

namespace hariko::stroke {
namespace {

/// The sum of the slopes of turns that add up to no more than a right angle.
constexpr float most_clear_turn = 0.78F;
/// Gradients of alpha that differ by less than this fraction are the same.
constexpr double level_slope = 1e-12;

enum class Contact : std::uint8_t { apart, touching, overlapping };

/// Judged by the edges of `a` alone. Differences of floats multiply exactly, or all but.
Contact contact_by_edges(const std::array<Point, 3>& a, const std::array<Point, 3>& b) {
  const auto deepest = [&](Point from, Point to) {
    const Point edge = to - from;
    return std::max({cross(edge, b[0] - from), cross(edge, b[1] - from), cross(edge, b[2] - from)});
  };
  const double depth = std::min({deepest(a[0], a[1]), deepest(a[1], a[2]), deepest(a[2], a[0])});
  if (depth < 0) {
    return Contact::apart;
  }
  return depth == 0 ? Contact::touching : Contact::overlapping;
}

Contact contact_between(const std::array<Point, 3>& a, const std::array<Point, 3>& b) {
  const Contact first = contact_by_edges(a, b);
  return first == Contact::apart ? first : std::min(first, contact_by_edges(b, a));
}

}  // namespace

struct BlendOnce::Triangle {
  Corners corners;
  std::array<int, 3> alphas;

  int least_alpha() const { return std::min({alphas[0], alphas[1], alphas[2]}); }
  int most_alpha() const { return std::max({alphas[0], alphas[1], alphas[2]}); }

  HalfPlane alpha() const {
    const Point b = corners[1] - corners[0];
    const Point c = corners[2] - corners[0];
    const Point gradient =
        perpendicular(b * (alphas[2] - alphas[0]) - c * (alphas[1] - alphas[0])) / cross(b, c);
    return {gradient, corners[0], static_cast<double>(alphas[0])};
  }
};

BlendOnce::BlendOnce(const Allocator* allocator)
    : draft_({.index_width = IndexWidth::bits32}, allocator),
      shares_(allocator),
      boxes_(allocator),
      pieces_(allocator),
      patches_(allocator),
      undo_(allocator),
      disturbed_(allocator),
      cutter_(allocator),
      working_(allocator),
      next_working_(allocator),
      near_(allocator),
      candidates_(allocator),
      overlapping_(allocator),
      neighbouring_corners_(allocator),
      outline_(allocator),
      outline_vertices_(allocator) {}

void BlendOnce::clear(bool live) {
  live_ = live;
  round_ = 0;
  saved_ = {};
  undo_.clear();
  disturbed_.clear();
  restore();
}

void BlendOnce::save() {
  saved_ = {MeshWriter::end_of(draft_), pieces_.size(), progress_};
  provisional_ = true;
}

void BlendOnce::restore() {
  for (; !undo_.empty(); undo_.pop()) {
    shares_[undo_.back().triangle] = undo_.back().share;
  }
  MeshWriter::truncate(draft_, saved_.draft);
  shares_.truncate(draft_.triangle_count());
  boxes_.truncate(draft_.triangle_count());
  pieces_.truncate(saved_.pieces);
  patches_.clear();
  progress_ = saved_.progress;
  provisional_ = false;
}

BlendOnce::Corners BlendOnce::corners_of(std::uint32_t triangle) const {
  return {widened(vertex(triangle, 0).position), widened(vertex(triangle, 1).position),
          widened(vertex(triangle, 2).position)};
}

BlendOnce::Triangle BlendOnce::triangle_at(std::uint32_t triangle) const {
  return {corners_of(triangle),
          {vertex(triangle, 0).color.a, vertex(triangle, 1).color.a, vertex(triangle, 2).color.a}};
}

/// Far above the rounding of doubles, and far below that of the floats that are written.
double BlendOnce::tolerance_at(std::uint32_t triangle) const {
  const Bounds box = boxes_[triangle];
  return std::max({-box.min.x, -box.min.y, box.max.x, box.max.y}) * 0x1p-38;
}

Status BlendOnce::find_near(const Bounds& area, std::size_t stop) {
  HARIKO_GROW(boxes_.search(area, stop, near_));
  keep_if(near_, 0, [&](std::uint32_t triangle) { return shares_[triangle].shows(); });
  return {};
}

Status BlendOnce::absorb_draft() {
  ++round_;
  const MeshPage page = draft_.page(0);
  draft_vertices_ = page.vertices.data();
  draft_indices_ = static_cast<const std::uint32_t*>(page.indices.data);
  HARIKO_GROW(shares_.reserve(draft_.triangle_count()));
  for (const Patch& patch : patches_) {
    HARIKO_TRY(absorb_patch(patch));
  }
  patches_.clear();
  while (shares_.size() < draft_.triangle_count()) {
    HARIKO_TRY(absorb_patch({shares_.size() + 1}));
  }
  return {};
}

void BlendOnce::extend_stretches(const Patch& patch) {
  const auto first = static_cast<std::uint32_t>(shares_.size());
  auto& [older, younger, cut_before] = progress_;
  older.turn += patch.turn;
  younger.turn += patch.turn;
  if (older.turn > most_clear_turn) {
    older = younger;
    younger = {first, patch.turn};
  }
  if (!patch.smooth || older.turn > most_clear_turn) {
    older = younger = {first, patch.smooth ? patch.turn : 2 * most_clear_turn};
  } else if (younger.turn > most_clear_turn / 2 && younger.first == older.first) {
    younger = {first, patch.turn};
  }
}

Status BlendOnce::absorb_patch(const Patch& patch) {
  extend_stretches(patch);
  const auto first = static_cast<std::uint32_t>(shares_.size());
  if (first == patch.stop) {
    return {};
  }
  Bounds area = {vertex(first, 0).position, vertex(first, 0).position};
  for (std::uint32_t triangle = first; triangle < patch.stop; ++triangle) {
    Bounds box = {vertex(triangle, 0).position, vertex(triangle, 0).position};
    box.include(vertex(triangle, 1).position);
    box.include(vertex(triangle, 2).position);
    HARIKO_GROW(boxes_.push(box));
    area.include(box.min);
    area.include(box.max);
  }
  HARIKO_TRY(find_near(area, progress_.older.first));
  candidates_.swap(near_);
  for (std::uint32_t triangle = first; triangle < patch.stop; ++triangle) {
    HARIKO_TRY(absorb(triangle));
  }
  return {};
}

/// Also notes whether the triangle touches one that has been cut.
Status BlendOnce::find_overlaps(std::uint32_t triangle) {
  overlapping_.clear();
  const Corners mine = corners_of(triangle);
  const Bounds box = boxes_[triangle];
  bool near_cut = false;
  for (const std::uint32_t other : candidates_) {
    if (boxes_[other].overlaps(box) && shares_[other].shows()) {
      const Contact contact = contact_between(mine, corners_of(other));
      HARIKO_GROW(contact != Contact::overlapping || overlapping_.push(other));
      near_cut = near_cut || (contact != Contact::apart && !shares_[other].whole);
    }
  }
  // Its own stretch holds no candidates, but does hold its neighbours.
  if (!near_cut && progress_.cut_before > progress_.older.first) {
    HARIKO_GROW(boxes_.search(box, progress_.cut_before, near_));
    near_cut = std::any_of(near_.begin(), near_.end(),
                           [&](std::uint32_t other) { return shares_[other].count > 0; });
  }
  shares_[triangle].near_cut = near_cut;
  return {};
}

/// A triangle that has been cut may have new corners on the edges of any that it touches.
Status BlendOnce::mark_neighbours(std::uint32_t triangle) {
  HARIKO_TRY(find_near(boxes_[triangle], shares_.size()));
  const Corners mine = corners_of(triangle);
  for (const std::uint32_t other : near_) {
    Share share = shares_[other];
    const bool marked = share.near_cut && (!live_ || share.listed == round_);
    if (!marked && contact_between(mine, corners_of(other)) != Contact::apart) {
      share.near_cut = true;
      HARIKO_TRY(set_share(other, share));
    }
  }
  return {};
}

Status BlendOnce::load_pieces(std::uint32_t triangle) {
  working_.truncate(0);
  const Share& share = shares_[triangle];
  HARIKO_GROW(!share.whole || working_.push(corners_of(triangle)));
  for (std::uint32_t i = 0; i < share.count; ++i) {
    HARIKO_GROW(working_.push(pieces_[share.first + i]));
  }
  return {};
}

Status BlendOnce::set_share(std::uint32_t triangle, Share share) {
  if (shares_[triangle].listed != round_) {
    HARIKO_GROW(!provisional_ || undo_.push({triangle, shares_[triangle]}));
    HARIKO_GROW(!live_ || disturbed_.push(triangle));
  }
  share.listed = round_;
  shares_[triangle] = share;
  return {};
}

Status BlendOnce::store_pieces(std::uint32_t triangle) {
  const Share share = {.first = static_cast<std::uint32_t>(pieces_.size()),
                       .count = static_cast<std::uint32_t>(working_.size()),
                       .near_cut = true};
  for (std::size_t i = 0; i < working_.size(); ++i) {
    HARIKO_GROW(pieces_.push(working_[i]));
  }
  progress_.cut_before = std::max(progress_.cut_before, triangle + 1);
  return set_share(triangle, share);
}

/// Takes from the working pieces, which are the loser's, whatever the winner has more alpha in.
Status BlendOnce::yield(const Triangle& loser, const Triangle& winner, bool loses_ties, double tolerance,
                        bool& cut) {
  const bool never_ahead = loser.most_alpha() <= winner.least_alpha();
  const bool never_behind = loser.least_alpha() >= winner.most_alpha();
  if (never_behind && !(never_ahead && loses_ties)) {
    return {};
  }
  const Corners& corners = winner.corners;
  std::array<HalfPlane, 4> planes = {left_of(corners[0], corners[1]), left_of(corners[1], corners[2]),
                                     left_of(corners[2], corners[0])};
  std::size_t plane_count = 3;
  if (!never_ahead) {
    // Both triangles must find the same line, so it is measured from the later one's corner.
    const HalfPlane theirs = winner.alpha();
    const HalfPlane mine = loser.alpha();
    const Point anchor = loses_ties ? mine.anchor : theirs.anchor;
    const double lead = theirs(anchor) - mine(anchor);
    const double slope = length(theirs.normal - mine.normal);
    if (slope > level_slope * length(mine.normal)) {
      planes[plane_count++] = {(theirs.normal - mine.normal) / slope, anchor, lead / slope};
    } else if (loses_ties ? lead < 0 : lead <= 0) {
      return {};
    }
  }
  next_working_.truncate(0);
  for (std::size_t i = 0; i < working_.size(); ++i) {
    const Cut result = cutter_.subtract(working_[i], {planes.data(), plane_count}, tolerance, next_working_);
    HARIKO_GROW(result != Cut::out_of_memory);
    cut = cut || result == Cut::made;
  }
  working_.swap(next_working_);
  return {};
}

Status BlendOnce::absorb(std::uint32_t triangle) {
  const Triangle added = triangle_at(triangle);
  const bool visible = cross(added.corners[1] - added.corners[0], added.corners[2] - added.corners[0]) > 0 &&
                       added.most_alpha() > 0;
  shares_.push_reserved({.listed = round_, .whole = visible});
  if (!visible) {
    return {};
  }
  HARIKO_GROW(!live_ || disturbed_.push(triangle));
  HARIKO_TRY(find_overlaps(triangle));
  if (overlapping_.empty()) {
    return {};
  }
  const double tolerance = tolerance_at(triangle);

  bool any_cut = false;
  HARIKO_TRY(load_pieces(triangle));
  for (std::size_t i = 0; i < overlapping_.size() && working_.size() > 0; ++i) {
    HARIKO_TRY(yield(added, triangle_at(overlapping_[i]), true, tolerance, any_cut));
  }
  HARIKO_TRY(any_cut ? store_pieces(triangle) : Status{});
  if (!shares_[triangle].shows()) {
    return {};
  }
  for (const std::uint32_t other : overlapping_) {
    const Triangle older = triangle_at(other);
    if (older.least_alpha() < added.most_alpha()) {
      bool cut = false;
      HARIKO_TRY(load_pieces(other));
      HARIKO_TRY(yield(older, added, false, tolerance, cut));
      HARIKO_TRY(cut ? store_pieces(other) : Status{});
      HARIKO_TRY(cut ? mark_neighbours(other) : Status{});
      any_cut = any_cut || cut;
    }
  }
  return any_cut ? mark_neighbours(triangle) : Status{};
}

}  // namespace hariko::stroke
