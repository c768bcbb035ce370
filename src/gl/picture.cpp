#include "gl/picture.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "gl/flat_painter.h"
#include "material/linear_color.h"

namespace hariko::gl {
namespace {

/// The picture's place among the meshes.
struct Window {
  Point corner;
  double pixels_per_unit = 1;
  int width = 1;
  int height = 1;
};

Box bounds_of(std::span<const io::FlatMesh> meshes) {
  std::optional<Box> all;
  for (const io::FlatMesh& mesh : meshes) {
    const Box2<float> box = mesh.bounds();
    const Point low = mesh.origin + Point{box.min.x, box.min.y};
    if (!mesh.vertices.empty()) {
      all = all.value_or(Box{low, low});
      all->include(low);
      all->include(mesh.origin + Point{box.max.x, box.max.y});
    }
  }
  return all.value_or(Box{});
}

double fair_scale(Point size) {
  constexpr double smallest = 32;
  constexpr double enlarged = 512;
  constexpr double largest = 4096;
  const double side = std::max(size.x, size.y);
  if (side <= 0 || (side >= smallest && side <= largest)) {
    return 1;
  }
  return std::exp2(std::floor(std::log2((side < smallest ? enlarged : largest) / side)));
}

Window window_of(std::span<const io::FlatMesh> meshes, const PictureOptions& options) {
  const Box area = options.area ? *options.area : bounds_of(meshes);
  const double scale = options.pixels_per_unit > 0 ? options.pixels_per_unit : fair_scale(area.size());
  const Point snapped = Point{std::floor(area.min.x * scale), std::floor(area.min.y * scale)} / scale;
  const Point corner = options.area ? area.min : snapped;
  constexpr double round_off = 1e-3;
  const double width = std::max(std::ceil((area.max.x - corner.x) * scale - round_off), 1.0);
  const double height = std::max(std::ceil((area.max.y - corner.y) * scale - round_off), 1.0);
  if (!(width <= max_image_side && height <= max_image_side)) {
    throw Error(fmt::format("the picture would be {}x{} pixels, past the limit of {} a side", width, height,
                            max_image_side));
  }
  return {corner, scale, static_cast<int>(width), static_cast<int>(height)};
}

bool has_fringe(const io::FlatMesh& mesh) {
  return std::ranges::any_of(mesh.vertices, [](const Vertex& vertex) { return vertex.color.a == 0; });
}

/// The scale and offset from a mesh's vertices to clip space, with its origin taken out in doubles.
Vec4 to_clip(const io::FlatMesh& mesh, const Window& window) {
  const Point scale = Point{2.0 / window.width, 2.0 / window.height} * window.pixels_per_unit;
  const Point offset = mesh.origin - window.corner;
  return {static_cast<float>(scale.x), static_cast<float>(scale.y),
          static_cast<float>(offset.x * scale.x - 1), static_cast<float>(offset.y * scale.y - 1)};
}

void draw_meshes(std::span<const io::FlatMesh> meshes, const Window& window, View view) {
  FlatPainter painter;
  for (const io::FlatMesh& mesh : meshes) {
    const Texture texture(view == View::shaded ? mesh.texture : ImageView{},
                          {.wrap_u = mesh.repeat_u ? TextureWrap::repeat : TextureWrap::clamp});
    painter.draw(upload(mesh), mesh.indices, texture, to_clip(mesh, window), view);
  }
}

Overdraw overdraw_of(std::span<const io::FlatMesh> meshes, const Window& window) {
  require_context();
  Overdraw overdraw(window.width, window.height);
  draw_meshes(meshes, window, View::overdraw);
  return overdraw;
}

}  // namespace

io::Image draw_picture(std::span<const io::FlatMesh> meshes, const PictureOptions& options) {
  const Window window = window_of(meshes, options);
  if (options.view == View::overdraw) {
    return overdraw_of(meshes, window).picture(options.background);
  }
  require_context();
  const bool is_smooth = options.view == View::shaded && std::ranges::all_of(meshes, has_fringe);
  const int fitting_samples = is_smooth ? 1 : 4;
  const Target target(window.width, window.height,
                      {.samples = options.samples > 0 ? options.samples : fitting_samples});
  target.clear(material::premultiplied(material::linear(options.background)));
  set_blend(Blend::over);
  draw_meshes(meshes, window, View::shaded);
  if (options.view == View::wireframe) {
    draw_meshes(meshes, window, View::wireframe);
  }
  return target.read_image();
}

io::Image draw_picture(const io::FlatMesh& mesh, const PictureOptions& options) {
  return draw_picture({&mesh, 1}, options);
}

std::uint64_t count_shaded_pixels(std::span<const io::FlatMesh> meshes, const PictureOptions& options) {
  return overdraw_of(meshes, window_of(meshes, options)).shaded_pixels();
}

std::uint64_t count_shaded_pixels(const io::FlatMesh& mesh, const PictureOptions& options) {
  return count_shaded_pixels({&mesh, 1}, options);
}

}  // namespace hariko::gl
