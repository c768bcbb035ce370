// Makes a destructible from a shape or a sprite.
#include "destructible/state.h"

namespace hariko {

using namespace cells;

namespace {

constexpr std::uint32_t fewest_page_vertices = 1024;
constexpr std::uint32_t most_narrow_vertices = 65535;

bool is_length(double value) {
  return value >= 0 && value <= 1e30;
}

Box default_bounds(const Box& box) {
  const double longer = std::max(box.size().x, box.size().y);
  const Point centre = box.min / 2 + box.max / 2;
  const Point reach = longer > 0 ? Point{longer, longer} : Point{1, 1};
  return {centre - reach, centre + reach};
}

Affine default_uv(const Box& box) {
  const Point size = {box.size().x > 0 ? box.size().x : 1, box.size().y > 0 ? box.size().y : 1};
  return {{1 / size.x, 0}, {0, 1 / size.y}, {-box.min.x / size.x, -box.min.y / size.y}};
}

/// From pixels of the stored rectangle to the world.
Affine sprite_to_world(const SpritePlacement& placement, Point size) {
  Affine map;
  for (int turn = 0; turn < (placement.quarter_turns & 3); ++turn) {
    map = Affine{{0, 1}, {-1, 0}, {size.y, 0}} * map;
    size = {size.y, size.x};
  }
  const Affine flip = {{placement.flip_x ? -1.0 : 1.0, 0},
                       {0, placement.flip_y ? -1.0 : 1.0},
                       {placement.flip_x ? size.x : 0, placement.flip_y ? size.y : 0}};
  const double scale = 1 / placement.pixels_per_unit;
  const Point pivot = {placement.pivot.x * size.x, placement.pivot.y * size.y};
  return Affine{{scale, 0}, {0, scale}, pivot * -scale} * flip * map;
}

}  // namespace

Status cells::check_options(DestructibleOptions& options) {
  const EdgeStrip& strip = options.strip;
  if (options.bounds &&
      !(is_finite(options.bounds->size()) && options.bounds->size().x > 0 && options.bounds->size().y > 0)) {
    return invalid_input("the bounds must be finite, and have an area");
  }
  if (options.uv && !is_finite(*options.uv)) {
    return invalid_input("the UV map is not finite");
  }
  if (!is_length(options.fringe) || !is_length(strip.inside) || !is_length(strip.outside) ||
      !(options.dust_area >= 0) || std::isinf(options.dust_area)) {
    return invalid_input("the fringe, strip widths and dust area must be finite, and at least 0");
  }
  if (!is_length(strip.repeat_length) || strip.repeat_length == 0) {
    return invalid_input("the strip's repeat length must be a finite number above 0");
  }
  MeshFormat& format = options.format;
  if (format.index_width != IndexWidth::bits16 && format.index_width != IndexWidth::bits32) {
    return invalid_input("indices are 16 or 32 bits");
  }
  if (format.max_page_vertices < fewest_page_vertices) {
    return invalid_input("a destructible needs pages of at least 1,024 vertices");
  }
  if (format.index_width == IndexWidth::bits16) {
    format.max_page_vertices = std::min(format.max_page_vertices, most_narrow_vertices);
  }
  return {};
}

Result<Destructible> Destructible::from_shape(const Shape& shape, const DestructibleOptions& options) {
  Settings settings = {{}, options};
  HARIKO_TRY(check_options(settings.options));
  ShapeRings rings(options.allocator);
  HARIKO_TRY(rings.read(shape));
  const Box box = rings.empty() ? options.bounds.value_or(Box{}) : rings.box();
  const Box bounds = settings.options.bounds.emplace(options.bounds.value_or(default_bounds(box)));
  settings.options.uv = options.uv.value_or(default_uv(box));
  const Result<Grid> grid = Grid::fit(bounds);
  HARIKO_TRY(grid.status());
  if (!bounds.contains(box.min) || !bounds.contains(box.max)) {
    return invalid_input("the shape reaches outside the bounds");
  }
  settings.grid = grid.value();
  Result<Destructible> made = State::plant(settings);
  HARIKO_TRY(made.status());
  State& state = State::of(made.value());
  Buffer<Edge> edges(options.allocator);
  HARIKO_TRY(state.open_workshop());
  HARIKO_TRY(rings.snap(settings.grid, state.workshop->carver.overlay(), edges));
  HARIKO_TRY(state.fill_with(edges.span(), winding_of(shape.fill), settings.has_strip()));
  return made;
}

Result<Destructible> Destructible::from_image(const ImageView& image, const SpritePlacement& placement,
                                              const DestructibleOptions& options) {
  const Result<ImageView> cropped = crop(image, placement.cell);
  HARIKO_TRY(cropped.status());
  if (!(placement.pixels_per_unit > 0) || !std::isfinite(placement.pixels_per_unit) ||
      !is_finite(placement.pivot)) {
    return invalid_input("the pivot must be finite, and the pixels per unit a finite number above 0");
  }
  const ImageView& sprite = cropped.value();
  Polygon solid(options.allocator);
  HARIKO_TRY(solid.assign(sprite, placement.outline));

  const Point size = GridPoint{sprite.width, sprite.height}.real();
  const Affine to_world = sprite_to_world(placement, size);
  const Point corner = GridPoint{placement.cell.x, image.height - placement.cell.y - sprite.height}.real();
  const Affine to_uv = default_uv({-corner, GridPoint{image.width, image.height}.real() - corner});
  Box box = {to_world({}), to_world({})};
  box.include(to_world(size));
  DestructibleOptions placed = options;
  placed.bounds = options.bounds.value_or(default_bounds(box));
  placed.uv = options.uv.value_or(to_uv * to_world.inverse());
  return from_shape(solid.shape().transformed(to_world), placed);
}

}  // namespace hariko
