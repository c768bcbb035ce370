#include "scene/masked_triangles.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "hariko/shadow_shape.h"
#include "io/error.h"

namespace hariko::scene {
namespace {

/// The most points at which alpha is read along a triangle's side.
constexpr double finest_grid = 128;

/// A corner's place in the picture, in texels from its bottom left, and its own alpha.
using Corner = std::array<double, 3>;
using Corners = std::array<Corner, 3>;

int wrapped(double texel, int size, TextureWrap wrap) {
  if (wrap == TextureWrap::clamp) {
    return static_cast<int>(std::clamp<double>(texel, 0, size - 1));
  }
  const double period = wrap == TextureWrap::mirror ? 2 * size : size;
  const double within = std::fmod(texel, period);
  const int place = static_cast<int>(within < 0 ? within + period : within);
  return place < size ? place : 2 * size - 1 - place;
}

/// The alpha that a material's `alpha_mask` tests.
class Mask {
 public:
  explicit Mask(const material::Material& material) {
    for (const material::Layer& layer : material.layers()) {
      if (layer.effect->name == "alpha_mask") {
        cutoff_ = layer.get("cutoff")[0];
        return;
      }
      if (layer.effect->name == "texture") {
        texture_ = &layer;
        picture_ = layer.pictures[0];
      }
      uses_vertices_ |= layer.effect->name == "vertex_color";
    }
  }

  bool can_cut() const { return cutoff_ > 0; }

  Corner corner(const SurfaceVertex& vertex) const {
    const double alpha = uses_vertices_ ? vertex.color.w : 1;
    if (texture_ == nullptr) {
      return {0, 0, alpha};
    }
    const auto texels = [&](int axis, double own, double other, int size) {
      return size * (own * texture_->get("tiling")[axis] + other * texture_->get("shear")[axis] +
                     texture_->get("offset")[axis]);
    };
    return {texels(0, vertex.uv.x, vertex.uv.y, picture_.image ? picture_.image->width : 0),
            texels(1, vertex.uv.y, vertex.uv.x, picture_.image ? picture_.image->height : 0),
            alpha * texture_->get("color")[3]};
  }

  /// The lowest alpha in the picture.
  double least_alpha() const {
    return picture_.image ? std::ranges::min(picture_.image->pixels, {}, &Color::a).a / 255.0 : 1;
  }

  /// Alpha less the cutoff: negative where the surface is cut away.
  double margin(double picture_alpha, double own_alpha) const { return picture_alpha * own_alpha - cutoff_; }

  double picture_alpha(double x, double y) const {
    if (!picture_.image) {
      return 1;
    }
    const io::Image& image = *picture_.image;
    const Point first = {std::floor(x - 0.5), std::floor(y - 0.5)};
    const auto row = [&](double up) {
      const int line = image.height - 1 - wrapped(first.y + up, image.height, picture_.wrap_v);
      const auto at = [&](double right) -> double {
        return image.at(wrapped(first.x + right, image.width, picture_.wrap_u), line).a;
      };
      return std::lerp(at(0), at(1), x - 0.5 - first.x);
    };
    return std::lerp(row(0), row(1), y - 0.5 - first.y) / 255;
  }

 private:
  const material::Layer* texture_ = nullptr;
  material::Picture picture_;
  bool uses_vertices_ = false;
  double cutoff_ = 0;
};

/// The mask over the square that two sides of a triangle span, with a border of one pixel. The cutoff is
/// at an alpha of one half.
io::Image photograph(const Mask& mask, const Corners& corners, int side) {
  io::Image image(side + 2, side + 2);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const auto value = [&](int k) {
        return corners[0][k] +
               ((corners[1][k] - corners[0][k]) * (x - 0.5) + (corners[2][k] - corners[0][k]) * (y - 0.5)) /
                   side;
      };
      const double margin = mask.margin(mask.picture_alpha(value(0), value(1)), value(2));
      image.at(x, image.height - 1 - y).a =
          static_cast<std::uint8_t>(std::clamp(128 + 127 * margin, 0.0, 255.0));
    }
  }
  return image;
}

/// The triangles that are kept of one, as the weights of its second and third corners.
std::vector<Point> kept_weights(const Mask& mask, const Corners& corners, Polygon& region,
                                const std::string& file) {
  constexpr double coarsest_grid = 8;
  const auto texels_to = [&](const Corner& to) {
    return std::hypot(to[0] - corners[0][0], to[1] - corners[0][1]);
  };
  const double side = std::ceil(
      std::clamp(2 * std::max(texels_to(corners[1]), texels_to(corners[2])), coarsest_grid, finest_grid));
  const std::array<Point, 3> whole = {{{1, 1}, {1 + side, 1}, {1, 1 + side}}};
  io::require(region.assign(photograph(mask, corners, static_cast<int>(side)).view()), file);
  io::require(region.combine(Boolean::intersect, region.shape(), polygon(whole)), file);
  const Triangles kept = io::require(region.triangulate(), file);
  std::vector<Point> weights;
  weights.reserve(kept.indices.size());
  for (const std::uint32_t index : kept.indices) {
    weights.push_back((kept.origin + Point{kept.vertices[index].x, kept.vertices[index].y} - whole[0]) /
                      side);
  }
  return weights;
}

}  // namespace

std::vector<Vec3> masked_triangles(const Object& object, std::size_t triangles_so_far,
                                   const std::string& file) {
  const Geometry& geometry = *object.geometry;
  const Mask mask(object.material);
  const double least_alpha = mask.can_cut() ? mask.least_alpha() : 1;
  // The cards of a tree mostly show the same few leaves.
  std::map<Corners, std::vector<Point>> known;
  Polygon region;
  std::vector<Vec3> kept;
  for (std::size_t i = 0; i < geometry.indices.size(); i += 3) {
    const SurfaceVertex& a = geometry.vertices[geometry.indices[i]];
    const SurfaceVertex& b = geometry.vertices[geometry.indices[i + 1]];
    const SurfaceVertex& c = geometry.vertices[geometry.indices[i + 2]];
    const Corners corners =
        mask.can_cut() ? Corners{mask.corner(a), mask.corner(b), mask.corner(c)} : Corners{};
    if (mask.margin(least_alpha, std::min({corners[0][2], corners[1][2], corners[2][2]})) >= 0) {
      kept.insert(kept.end(), {a.position, b.position, c.position});
    } else {
      const auto [entry, is_new] = known.try_emplace(corners);
      if (is_new) {
        entry->second = kept_weights(mask, corners, region, file);
      }
      for (const Point weight : entry->second) {
        kept.push_back(a.position + (b.position - a.position) * static_cast<float>(weight.x) +
                       (c.position - a.position) * static_cast<float>(weight.y));
      }
    }
    if (triangles_so_far + kept.size() / 3 > max_shadow_triangles) {
      io::fail(file, "the casters, once masked, are over the limit of 2,000,000 triangles");
    }
  }
  return kept;
}

}  // namespace hariko::scene
