// A bake, with ways to look into its tiles.
#pragma once

#include "gl/pixels.h"
#include "hariko/impostor.h"
#include "io/error.h"
#include "support/test_models.h"

namespace hariko::testing {

/// Four longitudes by three latitudes, so that `front` looks from +z and `back` from -z.
inline constexpr ImpostorOptions compass = {
    .layout = ViewLayout::latlong, .views = 4, .rows = 3, .size = 256};
inline constexpr int front = 4;
inline constexpr int back = 6;

struct Baked {
  explicit Baked(const Model& model, const ImpostorOptions& options = compass,
                 const ParallelFor& parallel = {})
      : baker(io::require(ImpostorBaker::create(model, options, parallel), "the test's model")),
        plan(baker.plan()),
        page(io::require(baker.bake(), "the test's model")) {}

  ImageView tile(int view, ImpostorMap map = ImpostorMap::albedo, int level = 0) const {
    const ImageView& atlas = page[map][level];
    const int side = plan.tile >> level;
    return {atlas.row(view / plan.grid.columns * side) + view % plan.grid.columns * side, side, side,
            atlas.width};
  }

  /// Where a point of the model lands in a view's tile, in pixels from its top left.
  Vec2 project(int view, Vec3 point) const {
    const ViewAxes axes = view_axes(plan.grid, view);
    const Vec3 offset = (point - plan.center) / plan.extent;
    return Vec2{1 + dot(offset, axes.right), 1 - dot(offset, axes.up)} * (static_cast<float>(plan.tile) / 2);
  }

  Color at(int view, Vec3 point, ImpostorMap map = ImpostorMap::albedo) const {
    const Vec2 pixel = project(view, point);
    return tile(view, map).at(static_cast<int>(pixel.x), static_cast<int>(pixel.y));
  }

  Vec3 normal_at(int view, Vec3 point) const {
    const Color code = at(view, point, ImpostorMap::normal_depth);
    return Vec3{code.r - 127.5F, code.g - 127.5F, code.b - 127.5F} / 127.5F;
  }

  ImpostorBaker baker;
  ImpostorPlan plan;
  ImpostorPage page;
};

template <class Visit>
void each_pixel(const ImageView& image, Visit visit) {
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      visit(image.at(x, y), x, y);
    }
  }
}

}  // namespace hariko::testing
