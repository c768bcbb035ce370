#include "destructible/engine_part.h"

#include <algorithm>
#include <array>
#include <utility>

#include "core/runtime.h"

namespace hariko::cells {
namespace {

// In metres. Box2D 3 welds points within 0.02 m, and finds no hull thinner than 0.01 m.
constexpr double shortest_side = 0.0201;
constexpr double thinnest_part = 0.0101;
constexpr double flattest_corner = 0.0001;
constexpr int most_repairs = 4;

/// Everything is judged on the floats that the engine will see.
class Part {
 public:
  Part(std::span<Vec2> corners, double rounding) : corners_(corners), slack_(1e-4 + 4 * rounding) {}

  std::size_t size() const { return corners_.size(); }

  /// False when fewer than three would be left.
  bool drop_flat_corners() {
    for (std::size_t i = 0; i < size() && size() >= 3;) {
      const Point chord = at(i + 1) - at(i + size() - 1);
      const double area = cross(at(i) - at(i + size() - 1), chord);
      if (area > 0 && (size() == 3 || area * area >= flattest_corner * flattest_corner * dot(chord, chord))) {
        ++i;
        continue;
      }
      std::copy(corners_.begin() + i + 1, corners_.end(), corners_.begin() + i);
      corners_ = corners_.first(size() - 1);
      i = 0;
    }
    return size() >= 3;
  }

  /// False when no side is short.
  bool stretch_a_short_side() {
    for (std::size_t i = 0; i < size(); ++i) {
      if (const Point side = at(i + 1) - at(i); dot(side, side) < shortest_side * shortest_side) {
        const Point growth = side * (((shortest_side + slack_) / length(side) - 1) / 2);
        move(i, -growth);
        move(i + 1, growth);
        return true;
      }
    }
    return false;
  }

  /// Raises the corner that is highest above the side across which the part is too thin, if any is.
  bool thicken() {
    if (is_plainly_thick()) {
      return false;
    }
    for (std::size_t i = 0; i < size(); ++i) {
      const Point up = perpendicular(at(i + 1) - at(i)) / length(at(i + 1) - at(i));
      std::size_t peak = i;
      for (std::size_t k = 0; k < size(); ++k) {
        peak = dot(up, at(k) - at(peak)) > 0 ? k : peak;
      }
      if (const double height = dot(up, at(peak) - at(i)); height < thinnest_part) {
        move(peak, up * (thinnest_part + slack_ - height));
        return true;
      }
    }
    return false;
  }

  /// The least acceptable rectangle around it that lies along its longest side.
  std::array<Vec2, 4> enclosing_rectangle() const {
    Point longest = {slack_, 0};
    for (std::size_t i = 0; i < size(); ++i) {
      longest = length(at(i + 1) - at(i)) > length(longest) ? at(i + 1) - at(i) : longest;
    }
    const Point along = longest / length(longest);
    const Affine frame = {along, perpendicular(along), at(0)};
    Box box;
    for (std::size_t i = 0; i < size(); ++i) {
      box.include({dot(along, at(i) - at(0)), cross(along, at(i) - at(0))});
    }
    const Point middle = (box.min + box.max) / 2;
    const Point half = Point{std::max(box.size().x, shortest_side + slack_),
                             std::max(box.size().y, shortest_side + slack_)} /
                       2;
    const Point mirrored = {half.x, -half.y};
    return {narrowed(frame(middle - half)), narrowed(frame(middle + mirrored)),
            narrowed(frame(middle + half)), narrowed(frame(middle - mirrored))};
  }

 private:
  /// For `i` below twice the size.
  std::size_t wrap(std::size_t i) const { return i < size() ? i : i - size(); }
  Point at(std::size_t i) const { return widened(corners_[wrap(i)]); }
  void move(std::size_t i, Point by) { corners_[wrap(i)] = narrowed(at(i) + by); }

  /// Its area is at most its width times its length, which settles nearly every part.
  bool is_plainly_thick() const {
    Box2<float> box = {corners_[0], corners_[0]};
    double twice_area = 0;
    for (std::size_t i = 1; i < size(); ++i) {
      box.include(corners_[i]);
      twice_area += cross(at(i - 1) - at(0), at(i) - at(0));
    }
    return twice_area > 2 * thinnest_part * (box.size().x + box.size().y);
  }

  std::span<Vec2> corners_;
  double slack_;
};

}  // namespace

std::size_t fit_for_engine(std::span<Vec2, most_part_vertices> corners, std::size_t count, double rounding) {
  std::array<Vec2, most_part_vertices> original;
  std::copy(corners.begin(), corners.end(), original.begin());
  Part part(corners.first(count), rounding);
  for (int repairs = 0; repairs <= most_repairs && part.drop_flat_corners(); ++repairs) {
    if (!part.stretch_a_short_side() && !part.thicken()) {
      return part.size();
    }
  }
  const std::array<Vec2, 4> rectangle = Part({original.data(), count}, rounding).enclosing_rectangle();
  std::copy(rectangle.begin(), rectangle.end(), corners.begin());
  return rectangle.size();
}

}  // namespace hariko::cells
