#include "cli/commands.h"
#include "cli/region_output.h"
#include "io/error.h"

namespace hariko::cli {
namespace {

/// UVs run from 0 to 1 over the region's box.
io::FlatMesh mesh_of(const Triangles& triangles) {
  io::FlatMesh mesh = {.origin = triangles.origin,
                       .indices = {triangles.indices.begin(), triangles.indices.end()}};
  for (const Vec2 position : triangles.vertices) {
    mesh.vertices.push_back({position, {}, {}});
  }
  const Box2<float> box = mesh.bounds();
  for (Vertex& vertex : mesh.vertices) {
    vertex.uv = {(vertex.position.x - box.min.x) / box.size().x,
                 (vertex.position.y - box.min.y) / box.size().y};
  }
  return mesh;
}

class PolygonCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.describe("Combine, repair, offset or simplify shapes, exactly.",
                       "hariko polygon difference wall.json window.json -o wall-cut.json");
    arguments.choice("OPERATION", operation_, {"union", "intersection", "difference", "xor"}, "What to do")
        .required();
    arguments.add("SHAPE", first_, "The first SHAPE.json").required();
    arguments.add("OTHER", second_, "The second; without one, the first is only resolved into islands");
    arguments.add("--offset", offset_, "Then grow the result by this distance, or shrink it if negative");
    arguments.add("--miter-limit", joins_.miter_limit,
                  "Mitre offset corners up to this ratio, instead of rounding them");
    arguments.add("--simplify", tolerance_, "Then drop corners, moving no edge by more than this");
    region_.declare(arguments);
  }

  void run() override {
    region_.check();
    if (tolerance_ < 0) {
      throw UsageError("--simplify: the tolerance cannot be negative");
    }
    if (joins_.miter_limit != 0 && offset_ == 0) {
      throw UsageError("--miter-limit: needs --offset");
    }
    const std::string inputs = second_.empty() ? first_ : first_ + " and " + second_;
    io::RingSet first = io::read_shape_file(first_);
    Polygon result;
    if (second_.empty()) {
      io::require(result.assign(first.shape(region_.fill())), inputs);
    } else {
      io::require(result.combine(operation_, first.shape(region_.fill()),
                                 io::read_shape_file(second_).shape(region_.fill())),
                  inputs);
    }
    io::require(offset_ != 0 ? result.offset(offset_, joins_) : Status{}, inputs);
    io::require(tolerance_ > 0 ? result.simplify(tolerance_) : Status{}, inputs);
    region_.write(mesh_of(io::require(result.triangulate(), inputs)), result.islands(), inputs);
  }

 private:
  Boolean operation_ = Boolean::unite;
  std::string first_;
  std::string second_;
  double offset_ = 0;
  OffsetOptions joins_;
  double tolerance_ = 0;
  RegionOptions region_;
};

}  // namespace

std::unique_ptr<Command> polygon_command() {
  return std::make_unique<PolygonCommand>();
}

}  // namespace hariko::cli
