// A frame's numbers in the form that the kernel reads: one array for each coordinate.
#pragma once

#include "core/cache.h"
#include "hariko/buffer.h"
#include "hariko/vector.h"

namespace hariko::frame {

/// One point for each pair, with room for one before them and a vector after.
struct Contour {
  float* x = nullptr;
  float* y = nullptr;

  Vec2 operator[](std::ptrdiff_t i) const { return {x[i], y[i]}; }
  void set(std::ptrdiff_t i, Vec2 point) const {
    x[i] = point.x;
    y[i] = point.y;
  }
};

/// Several contours of one length, in memory that belongs to someone else.
class ContourView {
 public:
  /// The widest vector has this many lanes.
  static constexpr std::size_t most_lanes = 8;

  static constexpr std::size_t stride_for(std::size_t pairs) {
    return (pairs + most_lanes - 1) / most_lanes * most_lanes + most_lanes;
  }
  static constexpr std::size_t floats_for(std::size_t contours, std::size_t pairs) {
    return 2 * contours * stride_for(pairs) + most_lanes;
  }

  ContourView(float* floats, std::size_t pairs) : first_(floats + most_lanes), stride_(stride_for(pairs)) {}

  Contour operator[](std::size_t contour) const {
    float* x = first_ + 2 * contour * stride_;
    return {x, x + stride_};
  }

 private:
  float* first_;
  std::size_t stride_;
};

/// Storage for several contours of one length.
class Contours {
 public:
  explicit Contours(const Allocator* allocator) : floats_(allocator) {}

  [[nodiscard]] bool reserve(std::size_t contours, std::size_t pairs) {
    const bool grown = floats_.reserve(ContourView::floats_for(contours, pairs));
    first_ = floats_.data();
    return grown;
  }
  /// For room that `reserve` secured. Every point becomes (0, 0).
  void lay_out(std::size_t contours, std::size_t pairs) {
    pairs_ = pairs;
    static_cast<void>(floats_.assign(ContourView::floats_for(contours, pairs), 0));
  }

  ContourView view() const { return {first_, pairs_}; }
  Contour operator[](std::size_t contour) const { return view()[contour]; }
  std::span<float> floats() const { return {first_, floats_.size()}; }

  /// Asks for the start of the first `contours` ahead of their use.
  [[gnu::always_inline]] void prefetch(std::size_t contours) const {
    hariko::prefetch(std::span(first_, ContourView::floats_for(contours, pairs_)));
  }

 private:
  Buffer<float> floats_;
  float* first_ = nullptr;
  std::size_t pairs_ = 0;
};

}  // namespace hariko::frame
