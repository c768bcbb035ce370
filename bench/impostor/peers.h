// Other ways to bake the albedo, normal and depth of a plan, at four samples a pixel.
#pragma once

#include <array>
#include <memory>

#include "gl/program.h"
#include "hariko/impostor.h"

struct RTCDeviceTy;

namespace hariko::bench {

/// Albedo, then normal and depth, each the plan's size. Like the baker's, they start uninitialised.
struct PeerAtlas {
  explicit PeerAtlas(const ImpostorPlan& baked);

  Color* tile(int map, int view);

  ImpostorPlan plan;
  std::array<Buffer<Color>, 2> maps;
};

/// Embree finds the nearest triangle at each sample, in coherent streams of rays and only within
/// the model's box. hariko's own vectorised shading does the rest, so the two differ in visibility alone.
class EmbreeBaker {
 public:
  EmbreeBaker();

  PeerAtlas bake(const Model& model, const ImpostorPlan& plan) const;

 private:
  std::shared_ptr<RTCDeviceTy> device_;
};

/// The current OpenGL driver draws each view at twice the size, and hariko's kernel averages it down.
/// Each material has a shader with only what it needs, and compiling them is not timed.
class OpenGlBaker {
 public:
  PeerAtlas bake(const Model& model, const ImpostorPlan& plan);

 private:
  gl::Program& program_for(const std::string& switches);

  std::map<std::string, gl::Program> programs_;
};

}  // namespace hariko::bench
