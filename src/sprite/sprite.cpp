#include "hariko/sprite.h"

#include "polygon/region_mesh.h"
#include "sprite/cover.h"

namespace hariko {

using exact::Edge;
using sprite::Mask;

namespace {

constexpr int fewest_vertices = 4;
/// The core's corners are in both meshes, so it gets a fifth of the budget and uses two.
constexpr int budget_per_core_corner = 5;

Result<ImageView> checked_cell(const ImageView& image, const TraceOptions& options) {
  if (options.max_vertices < fewest_vertices || options.max_vertices > max_sprite_vertices) {
    return invalid_input("the vertex budget must be from 4 to 60,000");
  }
  if (options.padding < 0 || options.padding > max_sprite_padding) {
    return invalid_input("the padding must be from 0 to 256");
  }
  return crop(image, options.cell);
}

double pixels_in(const Buffer<Edge>& region) {
  return static_cast<double>(exact::twice_area(region.span())) /
         (2.0 * sprite::steps_per_pixel * sprite::steps_per_pixel);
}

class Tracer {
 public:
  Tracer(const ImageView& image, const PixelRect& place, const ImageView& cell, const Allocator* allocator)
      : visible(allocator),
        core(allocator),
        image_(image),
        cell_(cell),
        corner_(exact::GridPoint{place.x, image.height - place.y - cell.height}.real()),
        mask_(allocator),
        cover_(allocator),
        overlay_(allocator),
        mesher_(allocator),
        operands_(allocator) {
    report.quad_pixels = static_cast<std::size_t>(cell.width) * cell.height;
  }

  Status find_visible(std::size_t budget, int padding) {
    HARIKO_TRY(mask_.read(cell_, Mask::Pixels::visible));
    report.visible_pixels = mask_.count();
    HARIKO_TRY(mask_.dilate(padding));
    HARIKO_TRY(cover_.run(mask_, budget, visible));
    report.shaded_pixels = pixels_in(visible);
    return {};
  }

  /// The core is what a cover of everything else leaves of the cell.
  Status find_core(std::size_t budget) {
    HARIKO_TRY(mask_.read(cell_, Mask::Pixels::not_opaque));
    HARIKO_TRY(mask_.dilate(1));
    mask_.add_border();
    const std::array<Edge, 4> cell = exact::box_ring(mask_.bounds());
    HARIKO_TRY(cover_.run(mask_, budget + cell.size(), core));
    HARIKO_TRY(subtract_core(cell, core));
    report.opaque_pixels = pixels_in(core);
    return {};
  }

  Status subtract_core(exact::Region from, Buffer<Edge>& out) {
    HARIKO_GROW(operands_.assign(from) && operands_.append(core.span()));
    return overlay_.run(operands_.span(), from.size(), {Boolean::subtract}, out);
  }

  Status write(const Buffer<Edge>& region, MeshWriter& writer) {
    const auto vertex_at = [&](std::uint32_t i) {
      const Point position = corner_ + region[i].from.real() / sprite::steps_per_pixel;
      return Vertex{
          narrowed(position), {}, narrowed({position.x / image_.width, position.y / image_.height})};
    };
    HARIKO_TRY(exact::write_region(region.span(), mesher_, vertex_at, writer));
    report.vertices += region.size();
    report.triangles += region.empty() ? 0 : mesher_.indices().size() / 3;
    return {};
  }

  Buffer<Edge> visible;
  Buffer<Edge> core;
  TraceReport report;

 private:
  ImageView image_;
  ImageView cell_;
  /// The cell's bottom left corner, from the image's.
  Point corner_;
  Mask mask_;
  sprite::Cover cover_;
  exact::Overlay overlay_;
  exact::Triangulator mesher_;
  Buffer<Edge> operands_;
};

}  // namespace

Result<TraceReport> trace_sprite(const ImageView& image, const TraceOptions& options, Mesh& mesh,
                                 const Allocator* allocator) {
  const Result<ImageView> cell = checked_cell(image, options);
  HARIKO_TRY(cell.status());
  Tracer tracer(image, options.cell, cell.value(), allocator);
  HARIKO_TRY(tracer.find_visible(options.max_vertices, options.padding));
  MeshWriter writer(mesh);
  HARIKO_TRY(tracer.write(tracer.visible, writer));
  writer.commit();
  return tracer.report;
}

Result<TraceReport> trace_sprite_in_two(const ImageView& image, const TraceOptions& options, Mesh& core,
                                        Mesh& rim, const Allocator* allocator) {
  const Result<ImageView> cell = checked_cell(image, options);
  HARIKO_TRY(cell.status());
  if (&core == &rim) {
    return invalid_input("the core and the rim must be different meshes");
  }
  Tracer tracer(image, options.cell, cell.value(), allocator);
  HARIKO_TRY(tracer.find_core(options.max_vertices / budget_per_core_corner));
  HARIKO_TRY(tracer.find_visible(options.max_vertices - 2 * tracer.core.size(), options.padding));
  HARIKO_TRY(tracer.core.empty() ? Status{} : tracer.subtract_core(tracer.visible.span(), tracer.visible));
  MeshWriter core_writer(core);
  MeshWriter rim_writer(rim);
  HARIKO_TRY(tracer.write(tracer.core, core_writer));
  HARIKO_TRY(tracer.write(tracer.visible, rim_writer));
  core_writer.commit();
  rim_writer.commit();
  return tracer.report;
}

}  // namespace hariko
