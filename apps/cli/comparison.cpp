#include "cli/comparison.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "cli/software_impostor.h"
#include "core/random.h"
#include "core/trigonometry.h"
#include "impostor/framing.h"
#include "impostor/photographer.h"
#include "impostor/plan.h"
#include "io/error.h"
#include "material/linear_color.h"

namespace hariko::cli {
namespace {

constexpr int supersampling = 3;
/// The photographer finds the mesh's edges from 2x2 samples in each of those, so the card gets as many.
constexpr int edge_supersampling = 2 * supersampling;
constexpr int pairs_a_row = 8;
constexpr std::uint64_t direction_seed = 64;
constexpr double highest_psnr = 99;
constexpr Color mid_grey = {128, 128, 128};
constexpr Vec3 to_light = {0.48F, 0.64F, 0.6F};
constexpr float ambient = 0.3F;
constexpr float sunlight = 0.9F;

/// Uniform over the layout's part of the sphere, and never within a degree of a baked view, unless
/// the views are too dense for that.
std::vector<ViewAxes> seeded_directions(const ViewGrid& grid) {
  constexpr float one_degree = 0.99985F;
  constexpr int most_tries = 100;
  Random random(direction_seed);
  std::vector<ViewAxes> directions;
  for (int tries = 0; directions.size() < compared_directions; ++tries) {
    const double height = random.uniform(grid.layout == ViewLayout::hemi ? 0 : -1, 1);
    const Point level = reproducible::direction(random.uniform(0, 2 * pi)) * std::sqrt(1 - height * height);
    const Vec3 to_eye = {static_cast<float>(level.x), static_cast<float>(height),
                         static_cast<float>(level.y)};
    if (dot(view_axes(grid, nearest_view(grid, to_eye).view).to_eye, to_eye) < one_degree ||
        tries >= most_tries) {
      directions.push_back(view_axes(to_eye));
      tries = 0;
    }
  }
  return directions;
}

Vec3 rgb(Vec4 color) {
  return {color.x, color.y, color.z};
}

Vec3 lit(const SurfacePoint& point) {
  const float light = ambient * point.occlusion + sunlight * std::max(dot(point.normal, to_light), 0.0F);
  const Vec3 color = point.albedo * light + point.emission;
  return {std::min(color.x, 1.0F), std::min(color.y, 1.0F), std::min(color.z, 1.0F)};
}

SurfacePoint mesh_point(const impostor::Tile& tile, const ImpostorPlan& plan, int x, int y) {
  const auto at = [&](ImpostorMap map) { return tile.view(static_cast<int>(map)).at(x, y); };
  if (at(ImpostorMap::albedo).a == 0) {
    return {};
  }
  const Vec4 albedo = material::linear(at(ImpostorMap::albedo));
  const Color packed = at(ImpostorMap::normal_depth);
  const Vec3 normal = {packed.r - 127.5F, packed.g - 127.5F, packed.b - 127.5F};
  SurfacePoint point = {rgb(albedo), albedo.w, normal / length(normal)};
  if (plan.has(ImpostorMap::orm)) {
    point.occlusion = at(ImpostorMap::orm).r / 255.0F;
  }
  if (plan.has(ImpostorMap::emission)) {
    point.emission = rgb(material::linear(at(ImpostorMap::emission))) * plan.emission_scale;
  }
  return point;
}

struct Pixel {
  Color color;
  bool covered = false;
};

/// Light, premultiplied by the share of the pixel that gives it.
struct Exposure {
  Vec3 color;
  float coverage = 0;

  /// Over the background, in linear light.
  Pixel resolved() const {
    // A tie counts as covered, however the mesh's alpha bytes were rounded.
    constexpr float half = 0.495F;
    const Vec3 seen = color + rgb(material::linear(mid_grey)) * (1 - coverage);
    return {material::encoded({seen.x, seen.y, seen.z, 1}), coverage >= half};
  }
};

/// Lights and averages a pixel's grid of points.
template <class PointAt>
Exposure expose(int side, PointAt point_at) {
  Exposure sum;
  for (int i = 0; i < side * side; ++i) {
    const SurfacePoint point = point_at(i % side, i / side);
    sum = {sum.color + lit(point) * point.alpha, sum.coverage + point.alpha};
  }
  const auto count = static_cast<float>(side * side);
  return {sum.color / count, sum.coverage / count};
}

struct Tally {
  double squared_error = 0;
  double both = 0;
  double either = 0;

  void add(Pixel a, Pixel b) {
    for (const int difference : {a.color.r - b.color.r, a.color.g - b.color.g, a.color.b - b.color.b}) {
      squared_error += difference * difference;
    }
    both += a.covered && b.covered ? 1 : 0;
    either += a.covered || b.covered ? 1 : 0;
  }
};

double psnr(double squared_error, double pixels) {
  return std::min(10 * std::log10(255.0 * 255 * 3 * pixels / squared_error), highest_psnr);
}

class Comparer {
 public:
  Comparer(const Model& model, const std::string& file, const ImpostorPlan& plan,
           const ComparisonOptions& options, const ParallelFor& parallel)
      : options_(options),
        directions_(seeded_directions(plan.grid)),
        tiles_(parallel.workers),
        tallies_(compared_directions),
        picture_(2 * pairs_a_row * options.pixels, compared_directions / pairs_a_row * options.pixels) {
    // The square and the maps come from the model, so that a wrong impostor cannot hide its faults.
    square_ = {.tile = options.pixels * supersampling,
               .frames = plan.frames,
               .start_seconds = plan.start_seconds,
               .frame_seconds = plan.frame_seconds};
    io::require(posed_.pose(model), file);
    impostor::plan_material_maps(model, posed_.parts(), square_);
    io::require(impostor::frame_model(model, options.clip, posed_, square_), file);
    io::require(photographer_.prepare(model, posed_, square_, square_.tile, parallel), file);
    for (impostor::Tile& tile : tiles_) {
      io::require(tile.resize(square_, square_.tile) ? Status{} : out_of_memory(), file);
    }
  }

  Status pose(const Model& model, int frame) {
    HARIKO_TRY(posed_.pose(model, impostor::frame_pose(square_, options_.clip, frame)));
    photographer_.focus(posed_);
    return {};
  }

  void draw_pair(int direction, const ImpostorPlan& plan, const ImpostorPage& page, unsigned worker) {
    const ViewAxes& view = directions_[direction];
    photographer_.shoot(view, worker, tiles_[worker]);
    const SoftwareImpostor card(plan, page, view.to_eye, options_.nearest);
    const int size = options_.pixels;
    const int left = direction % pairs_a_row * 2 * size;
    const int top = direction / pairs_a_row * size;
    for (int y = 0; y < size; ++y) {
      for (int x = 0; x < size; ++x) {
        const Pixel mesh = mesh_pixel(tiles_[worker], x, y);
        const Pixel impostor = card_pixel(card, view, x, y);
        tallies_[direction].add(mesh, impostor);
        picture_.at(left + x, top + y) = mesh.color;
        picture_.at(left + size + x, top + y) = impostor.color;
      }
    }
  }

  Comparison finish() {
    const double pixels = options_.pixels * options_.pixels;
    Tally total;
    double worst = 0;
    for (const Tally& tally : tallies_) {
      total = {total.squared_error + tally.squared_error, total.both + tally.both,
               total.either + tally.either};
      worst = std::max(worst, tally.squared_error);
    }
    return {psnr(total.squared_error, pixels * compared_directions), psnr(worst, pixels),
            total.either > 0 ? total.both / total.either : 1, std::move(picture_)};
  }

 private:
  Pixel mesh_pixel(const impostor::Tile& tile, int x, int y) const {
    const auto point_at = [&](int column, int row) {
      return mesh_point(tile, square_, x * supersampling + column, y * supersampling + row);
    };
    return expose(supersampling, point_at).resolved();
  }

  Pixel card_pixel(const SoftwareImpostor& card, const ViewAxes& view, int x, int y) const {
    const auto expose_at = [&](int side) {
      const auto offset = [&](int i) {
        return (static_cast<float>(2 * i + 1) / static_cast<float>(options_.pixels * side) - 1) *
               square_.extent;
      };
      return expose(side, [&](int column, int row) {
        SurfacePoint point = card.along(square_.center + view.right * offset(x * side + column) -
                                        view.up * offset(y * side + row));
        point.alpha = options_.soft_edges ? point.alpha : std::round(point.alpha);
        return point;
      });
    };
    const Exposure coarse = expose_at(supersampling);
    return (coarse.coverage > 0 && coarse.coverage < 1 ? expose_at(edge_supersampling) : coarse).resolved();
  }

  ComparisonOptions options_;
  std::vector<ViewAxes> directions_;
  ImpostorPlan square_;
  PosedModel posed_;
  impostor::Photographer photographer_;
  std::vector<impostor::Tile> tiles_;
  std::vector<Tally> tallies_;
  io::Image picture_;
};

}  // namespace

Comparison compare(const Model& model, const std::string& file, const ImpostorPlan& plan,
                   const std::function<ImpostorPage(int frame)>& page_of, const ComparisonOptions& options,
                   const ParallelFor& parallel) {
  Comparer comparer(model, file, plan, options, parallel);
  const auto frame_of = [&](int direction) { return direction * plan.frames / compared_directions; };
  for (int first = 0, end = 0; first < compared_directions; first = end) {
    while (end < compared_directions && frame_of(end) == frame_of(first)) {
      ++end;
    }
    io::require(comparer.pose(model, frame_of(first)), file);
    const ImpostorPage page = page_of(frame_of(first));
    parallel(end - first, [&](std::size_t i, unsigned worker) {
      comparer.draw_pair(first + static_cast<int>(i), plan, page, worker);
    });
  }
  return comparer.finish();
}

}  // namespace hariko::cli
