#include <algorithm>

#include "cli/commands.h"
#include "cli/mesh_output.h"
#include "core/runtime.h"
#include "hariko/pen.h"
#include "io/error.h"
#include "io/image_file.h"
#include "io/point_file.h"

namespace hariko::cli {
namespace {

/// Floats resolve a five-hundredth of a unit up to here. A stroke further out gets an origin of its own.
constexpr double near_origin = 16384;

Point origin_for(const io::PointFile& file) {
  const Point first = file.rows[0].position;
  const auto snapped = [](double value) { return std::abs(value) < near_origin ? 0 : std::round(value); };
  return {snapped(first.x), snapped(first.y)};
}

class StrokeCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.describe(
        "Mesh a line or a pen stroke through a list of points.",
        "hariko stroke points.csv --width 12 --join round --cap round -o stroke.glb -o stroke.png");
    arguments
        .add("POINTS", path_, "Text or CSV with 'x y [pressure [time_ms]]' on each line, or a JSON array")
        .required();
    arguments.add("--width", style_.width, "The full width").required();
    arguments.choice("--join", style_.join, {"miter", "bevel", "round"}, "The shape of corners");
    arguments.add("--miter-limit", style_.miter_limit, "A mitre longer than this many widths is bevelled");
    arguments.choice("--cap", style_.cap, {"butt", "square", "round"}, "The shape of ends");
    arguments.flag("--closed", closed_, "Join the last point to the first");
    arguments.add("--color", style_.color, "The colour; a translucent one blends each pixel once");
    arguments.add("--fringe", style_.fringe, "The width of the anti-aliasing ramp; 0 for none");
    arguments.choice("--overlap", style_.overlap, {"auto", "allow", "once"}, "Whether triangles may overlap");
    arguments.add("--texture", texture_path_, "An image to run along the stroke").value_name("IMAGE");
    arguments.choice("--texture-mode", style_.texture_mode, {"tile", "stretch", "segment"}, "How it runs");
    arguments.add("--texture-rate", style_.texture_rate,
                  "Repeats per unit; by default tiles keep their shape");
    arguments.add("--texture-offset", style_.texture_offset, "Added to every U");
    arguments.add("--taper-start", style_.taper_start, "The length over which the start narrows to a point");
    arguments.add("--taper-end", style_.taper_end, "The same for the end");
    arguments.add("--dash", dashes_[0], "The length of dashes; 0 with --gap gives dots");
    arguments.add("--gap", dashes_[1], "The length of the gaps between them; by default the dashes'");
    arguments.add("--dash-offset", style_.dash_offset, "How far into the pattern to start");
    arguments.add("--smooth", pen_.smoothing, "Damp jitter and join the points by curves, from 0 to 1");
    arguments.choice("--width-from", source_, {"constant", "pressure", "speed", "column"},
                     "Vary the width; column multiplies --width by the file's width column");
    arguments.add("--min-width", pen_.min_width,
                  "The fraction of the width left at no pressure or top speed");
    arguments.add("--thinning-speed", pen_.thinning_speed, "Units a second at which it is halfway to that");
    output_.declare(arguments);
  }

  void run() override {
    output_.check();
    const io::PointFile file = io::read_points(path_);
    check_columns(file);
    const io::Image texture = texture_path_.empty() ? io::Image{} : io::read_image(texture_path_);
    io::FlatMesh flat = {.origin = origin_for(file),
                         .texture = texture.view(),
                         .repeat_u = style_.texture_mode != TextureMode::stretch};
    Brush brush = make_brush(texture);
    Mesh mesh;
    io::require(draw(brush, file, flat.origin, mesh), path_);
    flat.append(mesh);
    if (flat.indices.empty()) {
      io::fail(path_, "nothing is drawn: the stroke has no width or alpha, or lies in a gap between dashes");
    }
    output_.write(flat);
  }

 private:
  enum class Source : std::uint8_t { constant, pressure, speed, column };

  void check_columns(const io::PointFile& file) const {
    const auto need = [&](Source source, bool present, const char* column) {
      if (source_ == source && !present) {
        io::fail(path_, "--width-from needs a {} column, and there is none", column);
      }
    };
    need(Source::pressure, file.has_pressure, "pressure");
    need(Source::speed, file.has_time, "time");
    need(Source::column, file.has_width, "width");
    const auto too_hard = [](const io::PointRow& row) { return row.pressure > 1; };
    if (const auto row = std::ranges::find_if(file.rows, too_hard);
        source_ == Source::pressure && row != file.rows.end()) {
      io::fail(path_, "point {}: pressure must be from 0 to 1, found {}", row - file.rows.begin() + 1,
               row->pressure);
    }
    if (pen_.smoothing != 0 && (file.has_color || source_ == Source::column)) {
      io::fail(path_, "--smooth cannot keep a colour or width column");
    }
  }

  Brush make_brush(const io::Image& texture) {
    style_.textured = !texture_path_.empty();
    if (style_.textured && style_.texture_rate == 0 && style_.width > 0) {
      style_.texture_rate =
          static_cast<float>(texture.height) / (static_cast<float>(texture.width) * style_.width);
    }
    style_.dashes = std::span(dashes_).first(dashes_[1] != 0 ? 2 : (dashes_[0] != 0 ? 1 : 0));
    return io::require(Brush::create(style_), style_.width < 0 ? "--width" : "stroke options");
  }

  Status draw(Brush& brush, const io::PointFile& file, Point origin, Mesh& mesh) {
    const PathKind kind = closed_ ? PathKind::closed : PathKind::open;
    if (source_ == Source::constant && pen_.smoothing == 0 && !file.has_color) {
      std::vector<Vec2> positions;
      positions.reserve(file.rows.size());
      for (const io::PointRow& row : file.rows) {
        positions.push_back(narrowed(row.position - origin));
      }
      return brush.draw(positions, mesh, kind);
    }
    std::vector<PenSample> samples;
    samples.reserve(file.rows.size());
    for (const io::PointRow& row : file.rows) {
      samples.push_back(
          {narrowed(row.position - origin), static_cast<float>(row.pressure), row.time_ms / 1000});
    }
    pen_.width_source = source_ == Source::column ? WidthSource::constant : static_cast<WidthSource>(source_);
    Buffer<StrokePoint> points;
    HARIKO_TRY(pen_points(samples, pen_, points));
    for (std::size_t i = 0; pen_.smoothing == 0 && i < points.size(); ++i) {
      points[i].color = file.rows[i].color;
      points[i].width *= source_ == Source::column ? static_cast<float>(file.rows[i].width) : 1;
    }
    return brush.draw(points.span(), mesh, kind);
  }

  std::string path_;
  std::string texture_path_;
  bool closed_ = false;
  std::array<float, 2> dashes_{};
  Source source_ = Source::constant;
  StrokeStyle style_;
  PenOptions pen_;
  MeshOutput output_;
};

}  // namespace

std::unique_ptr<Command> stroke_command() {
  return std::make_unique<StrokeCommand>();
}

}  // namespace hariko::cli
