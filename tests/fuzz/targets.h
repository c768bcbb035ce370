// What `./dev fuzz` feeds. A target aborts when a promise is broken; refusing its input is fine.
#pragma once

#include <array>
#include <string_view>

namespace hariko::fuzz {

void read_points(std::string_view bytes);
/// As a frame, a shape, cuts, a scene and an impostor's description.
void read_documents(std::string_view bytes);
void read_gltf(std::string_view bytes);
/// Gives the bytes a right checksum, and edits what loads.
void load_save(std::string_view bytes);
/// Edits on a coarse grid, and tampers with the saves in between.
void forge_saves(std::string_view bytes);
/// These two go through the C interface.
void edit_shapes(std::string_view bytes);
void draw_strokes(std::string_view bytes);

struct Target {
  std::string_view name;
  void (*run)(std::string_view bytes);
};

/// Each has its first inputs, and those that once found a fault, in inputs/NAME.
inline constexpr std::array<Target, 7> targets = {{{"points", read_points},
                                                   {"documents", read_documents},
                                                   {"gltf", read_gltf},
                                                   {"save", load_save},
                                                   {"forgery", forge_saves},
                                                   {"edits", edit_shapes},
                                                   {"strokes", draw_strokes}}};

}  // namespace hariko::fuzz
