// Impostors: a model photographed from a grid of directions, to be drawn far away as one card.
//
//     auto baker = hariko::ImpostorBaker::create(model).value();
//     for (int frame = 0; frame < baker.plan().frames; ++frame) {
//       upload(baker.bake(frame).value());
//     }
//
// Everything is in the model's space and units. shaders/impostor.glsl draws the result.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "hariko/memory.h"
#include "hariko/model.h"
#include "hariko/parallel.h"

namespace hariko {

inline constexpr int max_impostor_views = 64;
inline constexpr int max_impostor_size = 8192;
inline constexpr int min_impostor_tile = 8;
inline constexpr int max_impostor_tile = 1024;
inline constexpr int max_impostor_frames = 1024;

enum class ViewLayout : std::uint8_t {
  octahedral,  ///< The whole sphere.
  hemi,        ///< From the horizon up, with twice the density: for things that stand on the ground.
  latlong,     ///< Rows from the top pole to the bottom one, and columns from +z towards +x.
};

/// The views are the atlas's tiles, numbered along its rows from the top left.
struct ViewGrid {
  ViewLayout layout = ViewLayout::octahedral;
  int columns = 16;
  int rows = 16;

  int count() const { return columns * rows; }
};

/// The unit axes of an orthographic camera.
struct ViewAxes {
  Vec3 right;
  Vec3 up;
  Vec3 to_eye;
};

ViewAxes view_axes(const ViewGrid& grid, int view);
/// A camera with a level horizon. `to_eye` need not be of unit length.
ViewAxes view_axes(Vec3 to_eye);

struct ViewChoice {
  int view = 0;
  /// Turn the sprite counter-clockwise by this many radians.
  float roll = 0;
};

/// The tile to show as a plain sprite. `to_eye` and the camera's `up` are in the model's space, and
/// of any length. A direction that is zero or not finite gives view 0.
ViewChoice nearest_view(const ViewGrid& grid, Vec3 to_eye, Vec3 up = {0, 1, 0});

/// All are RGBA8. Colours and normals are carried on past the silhouette, so filtering is safe.
enum class ImpostorMap : std::uint8_t {
  albedo,        ///< sRGB, with straight coverage in alpha.
  normal_depth,  ///< A normal in the model's space; alpha runs from `extent` behind the centre to as far in
                 ///< front.
  orm,           ///< Occlusion, roughness and metal.
  emission,      ///< sRGB, to be multiplied by `emission_scale`.
};
inline constexpr int impostor_map_count = 4;

/// An octagon that holds the model from every direction: where |x| <= half_width, |y| <= half_height
/// and |x| + |y| <= diagonal, in units of `extent` along the axes of a level camera.
struct ImpostorCard {
  float half_width = 1;
  float half_height = 1;
  float diagonal = 2;

  /// Counter-clockwise.
  std::array<Vec2, 8> corners() const;
  /// As a fraction of a whole tile's.
  float area() const;
};

/// What a bake's pixels mean. It is the same for every frame.
struct ImpostorPlan {
  ViewGrid grid;
  /// The side of a tile in pixels. It halves exactly down to the last mip level.
  int tile = 0;
  int levels = 1;
  /// Every view looks at `center`, and shows `extent` to each side of it.
  Vec3 center;
  float extent = 1;
  ImpostorCard card;
  /// The corners of the box that holds the model in every frame, for culling and placing it.
  Vec3 low;
  Vec3 high;

  int frames = 1;
  /// Frame i shows the clip at start_seconds + i * frame_seconds.
  float start_seconds = 0;
  float frame_seconds = 0;
  bool loops = true;

  /// Without an ORM map, occlusion is 1 and these two hold everywhere.
  bool has_orm = false;
  float roughness = 1;
  float metallic = 0;
  /// 0 without an emission map.
  float emission_scale = 0;

  int width() const { return grid.columns * tile; }
  int height() const { return grid.rows * tile; }
  bool has(ImpostorMap map) const;
};

/// Refuses a plan that no baker would have made, such as one from a damaged file.
Status validate(const ImpostorPlan& plan);

/// How far from a perspective camera an instance must be for one texel to cover at most one pixel.
/// `field_of_view` is vertical, in radians.
float switch_distance(const ImpostorPlan& plan, float field_of_view, float screen_height, float scale = 1);

/// 0 picks the default, which is smaller for a clip.
struct ImpostorOptions {
  ViewLayout layout = ViewLayout::octahedral;
  /// Per side, from 2: by default 16, or 8 for a clip.
  int views = 0;
  /// For `latlong` alone: by default the same as `views`.
  int rows = 0;
  /// The most pixels along a side of one frame's atlas: by default 2048, or 64 a view for a clip.
  int size = 0;
  /// 4 or 16 a pixel: by default 16 for a slender low-poly model, and otherwise 4.
  int samples = 0;

  /// -1 bakes a still.
  int clip = -1;
  /// By default 16.
  int frames = 0;
  /// A loop's last frame leads back to its first. Otherwise it is the clip's last pose.
  bool loops = true;

  /// Down to tiles of 8 pixels, each with the share of alpha above one half that the first level has.
  bool mipmaps = true;
  /// Without it, pixels outside the silhouette are 0.
  bool dilate = true;
  /// Without it, only albedo, normal and depth are baked.
  bool material_maps = true;

  /// Called by one worker at a time with the fraction of a frame that is done. False cancels.
  bool (*progress)(void* user, float done) = nullptr;
  void* progress_user = nullptr;
};

/// Checks all that does not depend on the model.
Status validate(const ImpostorOptions& options);

/// One frame's atlas.
struct ImpostorPage {
  /// For each map its mip levels, largest first: none for a map that the plan does not have.
  std::array<std::span<const ImageView>, impostor_map_count> maps;

  std::span<const ImageView> operator[](ImpostorMap map) const { return maps[static_cast<int>(map)]; }
};

/// One view's maps as somebody else rendered them, each a tile in size.
using ViewImages = std::array<ImageView, impostor_map_count>;

/// Memory is one frame's, however many frames there are. The bytes do not depend on `parallel`.
class ImpostorBaker {
 public:
  /// Frames the model over the whole clip, and prepares its textures. The arrays and images that
  /// `model` views must outlive the baker, unchanged.
  static Result<ImpostorBaker> create(const Model& model, const ImpostorOptions& options = {},
                                      const ParallelFor& parallel = {}, const Allocator* allocator = nullptr);

  const ImpostorPlan& plan() const;

  /// The page lasts until the next call, whether or not that succeeds. After the first call,
  /// nothing is allocated.
  Result<ImpostorPage> bake(int frame = 0);

 private:
  struct State;

  Owned<State> state_;
};

/// Makes an atlas, with dilation and mipmaps, from views that an engine rendered to a plan.
class ImpostorAssembler {
 public:
  explicit ImpostorAssembler(const Allocator* allocator = nullptr) : allocator_(allocator) {}

  /// `views` has one entry for each view, with an image for each map that the plan has. The page
  /// lasts until the next call.
  Result<ImpostorPage> assemble(const ImpostorPlan& plan, std::span<const ViewImages> views,
                                const ParallelFor& parallel = {});

 private:
  struct State;

  const Allocator* allocator_;
  Owned<State> state_;
};

}  // namespace hariko
