// An impostor's folder: impostor.json, the maps with their mip levels, and the card.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "hariko/impostor.h"
#include "io/image_file.h"

namespace hariko::io {

/// In the order of ViewLayout, and of ImpostorMap.
inline constexpr std::array<std::string_view, 3> layout_names = {"octahedral", "hemi", "latlong"};
inline constexpr std::array<std::string_view, impostor_map_count> map_names = {"albedo", "normal_depth",
                                                                               "orm", "emission"};

/// The contents of impostor.json.
struct ImpostorDescription {
  ImpostorPlan plan;
  /// The clip's name, or its number if it has none. Empty for a still.
  std::string clip;
  /// The files of `ImpostorExtras`, so that a later bake can clear them away. They are not read back.
  std::vector<std::string> extras;
};

/// Takes a file's name, relative to the folder, and its contents.
using AddFile = std::function<void(const std::string& name, std::string_view bytes)>;

/// What to write besides the PNG maps.
struct ImpostorExtras {
  /// Each map as BC3 in a .dds file, with its mip levels.
  bool dds = false;
  /// Each view as an image of its own, in the folder `views`.
  bool view_images = false;
};

/// Adds one frame's files. Frame 0 brings card.glb with it. Returns the names of the extras.
std::vector<std::string> write_impostor_page(const ImpostorPlan& plan, int frame, const ImpostorPage& page,
                                             const ImpostorExtras& extras, const ParallelFor& parallel,
                                             const AddFile& add);

/// The text of impostor.json.
std::string encode_impostor_description(const ImpostorDescription& description);

/// The maps and extras that the folder's impostor.json names. None if it is missing or is something else.
std::optional<std::vector<std::string>> listed_impostor_files(const std::string& folder);

/// "albedo_017.png", or "albedo_017.frame3.png".
std::string view_image_name(int map, int view, int frame);

/// One frame's maps, with the memory that they view. It can be moved, but a copy would dangle.
struct OwnedPage {
  OwnedPage() = default;
  OwnedPage(OwnedPage&&) = default;
  OwnedPage& operator=(OwnedPage&&) = default;

  ImpostorPage page;
  std::vector<Image> images;
  std::vector<ImageView> views;
};

/// `folder` may also be the path of its impostor.json. Both throw FileError.
ImpostorDescription read_impostor_description(const std::string& folder);
OwnedPage read_impostor_page(const std::string& folder, const ImpostorPlan& plan, int frame,
                             const ParallelFor& parallel = {});

}  // namespace hariko::io
