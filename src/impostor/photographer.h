// Takes orthographic pictures of a model, from any direction and on any number of workers.
#pragma once

#include "hariko/impostor.h"
#include "impostor/shot.h"
#include "impostor/tile.h"

namespace hariko::impostor {

/// Another way than the rasteriser's to fill a film's `triangles`, for measuring one against the other.
struct Visibility {
  void (*find)(void* user, const Shot& shot) = nullptr;
  void* user = nullptr;
};

class Photographer {
 public:
  explicit Photographer(const Allocator* allocator = nullptr);

  /// Prepares the materials of `posed`, and a film of `size` pixels for each worker. The plan gives
  /// the framing and the maps. The model's images must outlive this object.
  Status prepare(const Model& model, const PosedModel& posed, const ImpostorPlan& plan, int size,
                 const ParallelFor& parallel);

  /// Takes up a pose of the same model, which must stay as it is during the shots and fit the framing.
  void focus(const PosedModel& posed);

  /// `tile` has the film's size and the plan's maps. Each worker may shoot at the same time.
  void shoot(const ViewAxes& view, unsigned worker, Tile& tile, const Visibility& visibility = {}) const;

 private:
  struct Darkroom {
    Film film;
    Buffer<std::int32_t> words;
    Buffer<float> floats;
    Buffer<Fragment> row_fragments;
    Buffer<FragmentQueue> queues;
  };

  Status prepare_surfaces(const Model& model, const PosedModel& posed, const ParallelFor& parallel);
  Status fill_pyramids(const ParallelFor& parallel);
  Status bind(const Model& model, const ModelTexture& use, PyramidKind kind, Sampler& sampler);
  Status prepare_darkroom(int size, Darkroom& room) const;
  Box2<int> reachable_pixels(const ViewAxes& view, int size) const;

  const Allocator* allocator_;
  Subject subject_;
  /// The pose's box, scaled like its corners.
  Vec3 box_center_;
  Vec3 box_half_size_;
  Buffer<Surface> surfaces_;
  /// One of each kind for each image, made when a material first asks for it.
  Buffer<Pyramid> pyramids_;
  Buffer<CornerBatch> corners_;
  Buffer<std::uint16_t> surface_of_triangle_;
  Buffer<Darkroom> darkrooms_;
};

}  // namespace hariko::impostor
