#include "polygon/alpha_contour.h"

namespace hariko::exact {
namespace {

GridPoint left_of(GridPoint heading) {
  return {-heading.y, heading.x};
}

/// Walks along the sides of pixels, with the solid one on its left.
class Tracer {
 public:
  Tracer(const ImageView& image, std::uint8_t threshold, RingList& out)
      : image_(image), threshold_(threshold), out_(out), traced_(out.points.allocator()) {}

  Status run() {
    HARIKO_GROW(traced_.assign((static_cast<std::size_t>(image_.width) * image_.height + 7) / 8, 0));
    // Every ring runs down the left side of some solid pixel.
    for (int y = 0; y < image_.height; ++y) {
      const Color* row = image_.row(image_.height - 1 - y);
      bool was_solid = false;
      for (int x = 0; x < image_.width; ++x) {
        const bool solid = row[x].a >= threshold_;
        if (solid && !was_solid && !is_traced({x, y})) {
          HARIKO_TRY(trace({x, y}));
        }
        was_solid = solid;
      }
    }
    return {};
  }

 private:
  static constexpr GridPoint down = {0, -1};
  static constexpr int beyond_image = -1;

  std::size_t index(GridPoint pixel) const {
    return static_cast<std::size_t>(pixel.y) * image_.width + pixel.x;
  }
  bool is_traced(GridPoint pixel) const { return (traced_[index(pixel) / 8] >> index(pixel) % 8 & 1) != 0; }

  int alpha(GridPoint pixel) const {
    const bool inside = pixel.x >= 0 && pixel.y >= 0 && pixel.x < image_.width && pixel.y < image_.height;
    return inside ? image_.at(pixel.x, image_.height - 1 - pixel.y).a : beyond_image;
  }

  /// A side is hard when there is no partial alpha to interpolate across it.
  bool is_hard(GridPoint solid, GridPoint heading) const {
    const int outside = alpha(solid - left_of(heading));
    return outside == beyond_image || (outside == 0 && alpha(solid) == 255);
  }

  Point crossing(GridPoint solid, GridPoint heading) const {
    const int inside = alpha(solid);
    const double reach = is_hard(solid, heading)
                             ? 0.5
                             : (inside - threshold_ + 0.5) / (inside - alpha(solid - left_of(heading)));
    return solid.real() + Point{0.5, 0.5} - left_of(heading).real() * reach;
  }

  /// Extends the last edge instead, where the point continues it along a row or column.
  [[nodiscard]] bool add(Point point, std::size_t ring_begin) {
    Buffer<Point>& points = out_.points;
    if (points.size() >= ring_begin + 2) {
      const Point a = points[points.size() - 2];
      const Point b = points.back();
      if ((a.x == b.x && b.x == point.x) || (a.y == b.y && b.y == point.y)) {
        points.pop();
      }
    }
    return points.push(point);
  }

  Status trace(GridPoint start) {
    const std::size_t ring_begin = out_.points.size();
    GridPoint solid = start;
    GridPoint heading = down;
    do {
      if (heading == down) {
        traced_[index(solid) / 8] |= 1 << index(solid) % 8;
      }
      const bool was_hard = is_hard(solid, heading);
      const Point corner = solid.real() + Point{0.5, 0.5} + (heading - left_of(heading)).real() * 0.5;
      HARIKO_GROW(add(crossing(solid, heading), ring_begin));
      const GridPoint ahead = solid + heading;
      if (alpha(ahead) < threshold_) {
        heading = left_of(heading);
      } else if (alpha(ahead - left_of(heading)) < threshold_) {
        solid = ahead;
      } else {
        solid = ahead - left_of(heading);
        heading = -left_of(heading);
      }
      HARIKO_GROW(!was_hard || !is_hard(solid, heading) || add(corner, ring_begin));
      if (out_.points.size() > max_shape_points) {
        return past_limit("the image's outline has more than 8,388,608 points");
      }
    } while (solid != start || heading != down);
    HARIKO_GROW(out_.close_ring());
    return {};
  }

  ImageView image_;
  int threshold_;
  RingList& out_;
  /// One bit a pixel: whether a ring has run down its left side.
  Buffer<std::uint8_t> traced_;
};

}  // namespace

Status trace_alpha(const ImageView& image, std::uint8_t threshold, RingList& out) {
  HARIKO_TRY(validate(image));
  if (threshold == 0) {
    return invalid_input("the alpha threshold must be from 1 to 255");
  }
  out.clear();
  return Tracer(image, threshold, out).run();
}

}  // namespace hariko::exact
