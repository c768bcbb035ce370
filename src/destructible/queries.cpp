// Questions about the solid.
#include "destructible/state.h"

namespace hariko {

using namespace cells;

namespace {

/// In grid steps.
class RayCaster {
 public:
  RayCaster(const CellTree& tree, Point from, Point to) : tree_(tree), from_(from), along_(to - from) {}

  void search(std::uint32_t id) {
    const Cell& cell = tree_[id];
    if (!reaches(cell.box)) {
      return;
    }
    if (cell.children != 0) {
      const std::uint32_t nearer = (cell.axis == 0 ? along_.x : along_.y) < 0 ? 1 : 0;
      search(cell.children + nearer);
      search(cell.children + 1 - nearer);
    }
    for (const Edge& edge : cell.region()) {
      test(edge);
    }
  }

  const Edge* hit = nullptr;
  double fraction = 1;

 private:
  /// Whether the ray, up to its nearest hit so far, comes within a step of the box.
  bool reaches(const GridBox& box) const {
    const Box padded = {box.min.real() - Point{1, 1}, box.max.real() + Point{1, 1}};
    Box ray = {from_, from_};
    ray.include(from_ + along_ * fraction);
    const Point half = padded.size() / 2;
    return padded.overlaps(ray) && std::abs(cross(along_, padded.min + half - from_)) <=
                                       std::abs(along_.x) * half.y + std::abs(along_.y) * half.x;
  }

  /// Edges that share a corner judge it alike, so no ray slips between them.
  void test(const Edge& edge) {
    const Point start = edge.from.real() - from_;
    const Point end = edge.to.real() - from_;
    const double start_side = cross(along_, start);
    const double end_side = cross(along_, end);
    if (start_side >= 0 && end_side <= 0 && start_side != end_side && !edge.is(Edge::portal)) {
      const Point step = (edge.to - edge.from).real();
      const double at = cross(start, step) / cross(along_, step);
      if (at >= 0 && at <= fraction) {
        fraction = at;
        hit = &edge;
      }
    }
  }

  const CellTree& tree_;
  Point from_;
  Point along_;
};

}  // namespace

bool Destructible::contains(Point point) const {
  if (!state_ || !bounds().contains(point)) {
    return false;
  }
  const GridPoint nearest = state_->settings.grid.snap(point);
  return encloses(state_->tree[state_->tree.locate(nearest)].region(), nearest);
}

std::optional<RayHit> Destructible::ray_cast(Point from, Point to) const {
  if (!state_ || !is_finite(to - from)) {
    return std::nullopt;
  }
  const Grid& grid = state_->settings.grid;
  // A ray of any length is followed only until it has passed the bounds.
  const double useful = length(from - bounds().min) + length(bounds().size());
  const double share = std::min(1.0, useful / std::max(std::abs(to.x - from.x), std::abs(to.y - from.y)));
  const Point along = (to - from) * share;
  RayCaster ray(state_->tree, grid.locate(from), grid.locate(from + along));
  ray.search(CellTree::root);
  if (ray.hit == nullptr) {
    return std::nullopt;
  }
  const Point direction = ray.hit->direction.real();
  return RayHit{from + along * ray.fraction, perpendicular(direction) / -length(direction),
                ray.fraction * share};
}

Result<bool> Destructible::overlaps(const Shape& shape) {
  if (!state_) {
    return false;
  }
  HARIKO_TRY(state_->open_workshop());
  HARIKO_TRY(state_->read_cutter(shape, Boolean::subtract));
  return state_->workshop->carver.overlaps(state_->workshop->cutter.region());
}

}  // namespace hariko
