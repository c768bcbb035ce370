// Draws a model and its impostor alike, on the CPU, and measures how far they differ.
#pragma once

#include <functional>
#include <string>

#include "hariko/impostor.h"
#include "io/image_file.h"

namespace hariko::cli {

inline constexpr int compared_directions = 64;

struct ComparisonOptions {
  /// The side of the square round the model's bounding sphere.
  int pixels = 96;
  int clip = -1;
  bool nearest = false;
  /// Takes alpha as coverage, in place of testing it at one half.
  bool soft_edges = false;
};

struct Comparison {
  /// In decibels, over the sRGB bytes of every direction together, and of the worst one. At most 99.
  double psnr = 0;
  double worst_psnr = 0;
  /// Intersection over union of the pixels that are at least half covered.
  double overlap = 0;
  /// Each direction's mesh, with its impostor to the right.
  io::Image picture;
};

/// The directions are spread over the frames of a clip, and `page_of` is asked for each frame once.
/// Throws FileError, naming `file`.
Comparison compare(const Model& model, const std::string& file, const ImpostorPlan& plan,
                   const std::function<ImpostorPage(int frame)>& page_of, const ComparisonOptions& options,
                   const ParallelFor& parallel = {});

}  // namespace hariko::cli
