// What the kernels work on to take one orthographic picture of a posed model.
//
// The picture is made through a visibility buffer (Burns and Hunt, "The Visibility Buffer", 2013):
// `rasterise` finds the nearest triangle at each sample, `shade` colours each triangle once in each
// pixel that shows it, and `develop` turns the sums into pixels.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "core/cpu.h"
#include "hariko/impostor.h"
#include "impostor/pyramid.h"

namespace hariko {
namespace impostor {

/// No instruction set has more lanes. Rows and triangle lists are padded to it.
inline constexpr int most_lanes = 8;
/// In a 2x2 grid. A pixel's samples lie together in memory: top left, top right, bottom left, bottom right.
inline constexpr int pixel_samples = 4;

struct Sampler {
  /// Null without a texture.
  const Pyramid* pyramid = nullptr;
  ModelTexture use;
  /// Texels of the first level in a unit of the mesh's UV area.
  float density = 0;
};

/// One part of the model, with its material.
struct Surface {
  PosedPart part;
  ModelMaterial material;
  /// Whether alpha can hide any of it.
  bool cuts_out = false;
  Sampler base_color;
  Sampler alpha;
  Sampler normal;
  Sampler occlusion;
  Sampler roughness_metal;
  Sampler emission;
  /// Where its triangles start in `Subject::corners`.
  std::size_t first_batch = 0;
};

/// The corners of `most_lanes` triangles, by corner, then axis. Unshared, they load without a gather.
struct CornerBatch {
  std::array<std::array<std::array<float, most_lanes>, 3>, 3> coordinates;
};

/// Shared by all workers. Corners are scaled so that the picture runs from -1 to 1.
struct Subject {
  std::span<const Surface> surfaces;
  const CornerBatch* corners = nullptr;
  const PosedVertex* vertices = nullptr;
  const std::uint32_t* indices = nullptr;
  const std::uint16_t* surface_of_triangle = nullptr;
  Vec3 center;
  float inverse_extent = 1;
  /// Some surface is blended, so the picture is peeled layer by layer from the front.
  bool layered = false;
  bool has_orm = false;
  /// 0 without an emission map.
  float inverse_emission_scale = 0;

  /// Each holds two 16-bit sums.
  int sum_words() const { return inverse_emission_scale > 0 ? 7 : has_orm ? 6 : 4; }
};

/// One triangle's samples in one pixel.
struct Fragment {
  std::int32_t triangle;
  /// The row from bit 16, the column from bit 4, and one bit for each sample.
  std::int32_t place;
};

/// Fragments wait until there are enough of one surface to fill the lanes.
struct FragmentQueue {
  static constexpr int capacity = 32;

  int count = 0;
  std::array<Fragment, capacity> fragments;
};

/// One worker's memory. Between pictures `depths`, `triangles` and `sums` are all 0.
struct Film {
  /// In pixels. The stride is a multiple of `most_lanes`.
  int size = 0;
  int stride = 0;

  /// For each sample: the bits of a float from 0 (far) to 1 (near), and its triangle's number plus 1.
  std::int32_t* depths = nullptr;
  std::int32_t* triangles = nullptr;
  /// For each sample of a layered picture: the depth of the last layer, the light that passes
  /// the layers so far, and this layer's share of the sample.
  std::int32_t* ceilings = nullptr;
  float* transmittances = nullptr;
  float* opacities = nullptr;

  /// For each `most_lanes` pixels, a run of each word.
  std::int32_t* sums = nullptr;
  Fragment* row_fragments = nullptr;
  FragmentQueue* queues = nullptr;
};

struct Shot {
  Subject subject;
  ViewAxes view;
  Film film;
  /// The pixels that the model can touch, `max` excluded. Columns are multiples of `most_lanes`.
  Box2<int> area;
  /// With the film's stride. Null for a map that is not wanted.
  std::array<Color*, impostor_map_count> maps{};
};

}  // namespace impostor

HARIKO_DECLARE_KERNEL(
    void rasterise(const impostor::Shot& shot);
    /// Turns this layer's opacities into shares. Returns whether any sample lets light through.
    bool peel(const impostor::Shot& shot); void shade(const impostor::Shot& shot);
    void develop(const impostor::Shot& shot);)

}  // namespace hariko
