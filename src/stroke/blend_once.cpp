// Deciding what each triangle of the draft keeps.
#include "stroke/blend_once.h"

#include <algorithm>

namespace hariko::stroke {
namespace {

/// New triangles are near one another, so they look for older ones in groups.
constexpr std::uint32_t group_size = 6;
/// Gradients of alpha that differ by less than this fraction are the same.
constexpr double level_slope = 1e-12;

enum class Contact : std::uint8_t { apart, touching, overlapping };

/// Judged by the edges of `a` alone. Differences of floats multiply exactly, or all but.
Contact contact_by_edges(const std::array<Point, 3>& a, const std::array<Point, 3>& b) {
  Contact contact = Contact::overlapping;
  for (std::size_t i = 0, previous = 2; i < 3; previous = i++) {
    const Point from = a[previous];
    const Point edge = a[i] - from;
    const double deepest =
        std::max({cross(edge, b[0] - from), cross(edge, b[1] - from), cross(edge, b[2] - from)});
    if (deepest < 0) {
      return Contact::apart;
    }
    contact = deepest == 0 ? Contact::touching : contact;
  }
  return contact;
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
      undo_(allocator),
      disturbed_(allocator),
      cutter_(allocator),
      working_(allocator),
      next_working_(allocator),
      near_(allocator),
      touching_(allocator),
      overlapping_(allocator),
      neighbouring_corners_(allocator),
      outline_(allocator) {}

void BlendOnce::clear(bool live) {
  live_ = live;
  saved_ = {};
  undo_.clear();
  disturbed_.clear();
  restore();
}

void BlendOnce::save() {
  saved_ = {MeshWriter::end_of(draft_), pieces_.size()};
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
  provisional_ = false;
}

BlendOnce::Corners BlendOnce::corners_of(std::uint32_t triangle) const {
  const auto corner = [&](std::size_t i) {
    const Vec2 position = vertex(triangle, i).position;
    return Point{position.x, position.y};
  };
  return {corner(0), corner(1), corner(2)};
}

BlendOnce::Triangle BlendOnce::triangle_at(std::uint32_t triangle) const {
  return {corners_of(triangle),
          {vertex(triangle, 0).color.a, vertex(triangle, 1).color.a, vertex(triangle, 2).color.a}};
}

/// Far above the rounding of doubles, and far below that of the floats that are written.
double BlendOnce::tolerance_at(std::uint32_t triangle) const {
  const Bounds& box = boxes_[triangle];
  return std::max({-box.min.x, -box.min.y, box.max.x, box.max.y}) * 0x1p-38;
}

Status BlendOnce::find_near(const Bounds& area) {
  near_.clear();
  bool grown = true;
  boxes_.search(area, [&](std::uint32_t triangle) {
    if (triangle >= shares_.size() || shares_[triangle].shows()) {
      grown = near_.push(triangle) && grown;
    }
  });
  return grown ? Status{} : out_of_memory();
}

Status BlendOnce::absorb_draft() {
  const MeshPage page = draft_.page(0);
  draft_vertices_ = page.vertices.data();
  draft_indices_ = static_cast<const std::uint32_t*>(page.indices.data);
  const auto total = static_cast<std::uint32_t>(draft_.triangle_count());
  HARIKO_GROW(shares_.reserve(total));
  while (shares_.size() < total) {
    const auto first = static_cast<std::uint32_t>(shares_.size());
    const std::uint32_t stop = std::min(first + group_size, total);
    Bounds area = {vertex(first, 0).position, vertex(first, 0).position};
    for (std::uint32_t triangle = first; triangle < stop; ++triangle) {
      Bounds box = {vertex(triangle, 0).position, vertex(triangle, 0).position};
      box.include(vertex(triangle, 1).position);
      box.include(vertex(triangle, 2).position);
      HARIKO_GROW(boxes_.push(box));
      area.include(box.min);
      area.include(box.max);
    }
    HARIKO_TRY(find_near(area));
    for (std::uint32_t triangle = first; triangle < stop; ++triangle) {
      HARIKO_TRY(absorb(triangle));
    }
  }
  return {};
}

Status BlendOnce::find_contacts(std::uint32_t triangle) {
  touching_.clear();
  overlapping_.clear();
  HARIKO_GROW(touching_.reserve(near_.size()) && overlapping_.reserve(near_.size()));
  const Corners mine = corners_of(triangle);
  const Bounds box = boxes_[triangle];
  for (const std::uint32_t other : near_) {
    if (other >= triangle || !boxes_[other].overlaps(box) || !shares_[other].shows()) {
      continue;
    }
    const Corners theirs = corners_of(other);
    Contact contact = contact_by_edges(mine, theirs);
    contact = contact == Contact::apart ? contact : std::min(contact, contact_by_edges(theirs, mine));
    if (contact != Contact::apart) {
      touching_.push_reserved(other);
    }
    if (contact == Contact::overlapping) {
      overlapping_.push_reserved(other);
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

Status BlendOnce::set_share(std::uint32_t triangle, const Share& share) {
  HARIKO_GROW(!provisional_ || undo_.push({triangle, shares_[triangle]}));
  HARIKO_GROW(!live_ || disturbed_.push(triangle));
  shares_[triangle] = share;
  return {};
}

Status BlendOnce::store_pieces(std::uint32_t triangle) {
  const Share share = {static_cast<std::uint32_t>(pieces_.size()),
                       static_cast<std::uint32_t>(working_.size()), false, true};
  for (std::size_t i = 0; i < working_.size(); ++i) {
    HARIKO_GROW(pieces_.push(working_[i]));
  }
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
  shares_.push_reserved({.whole = visible});
  if (!visible) {
    return {};
  }
  HARIKO_GROW(!live_ || disturbed_.push(triangle));
  HARIKO_TRY(find_contacts(triangle));
  const double tolerance = tolerance_at(triangle);

  bool any_cut = false;
  HARIKO_TRY(overlapping_.empty() ? Status{} : load_pieces(triangle));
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
      any_cut = any_cut || cut;
    }
  }
  // Every corner that those cuts made lies in the new triangle.
  for (const std::uint32_t other : touching_) {
    Share share = shares_[other];
    shares_[triangle].near_cut = shares_[triangle].near_cut || any_cut || !share.whole;
    if (any_cut) {
      share.near_cut = true;
      HARIKO_TRY(set_share(other, share));
    }
  }
  return {};
}

}  // namespace hariko::stroke
