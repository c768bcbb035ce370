// A stretch of a path, measured into arrays on the stack. Part of the kernel.
#pragma once

#include "stroke/joins.h"
#include "stroke/path.h"
#include "stroke/rib_shapes.h"

namespace hariko::HARIKO_ISA {

inline constexpr std::ptrdiff_t block_size = 256;

/// A value for each joint of a block, or for the segment that leaves it, and for their neighbours.
class Column {
 public:
  float& operator[](std::ptrdiff_t i) { return values_[lanes + i]; }
  Lanes load(std::ptrdiff_t i) const { return Lanes::load_unaligned(values_ + lanes + i); }
  void store(std::ptrdiff_t i, Lanes values) { values.store_unaligned(values_ + lanes + i); }

 private:
  alignas(Lanes) float values_[block_size + 3 * lanes];
};

/// Joints are counted from the start of the block. `Varied` says that the path has its own sections and Us.
template <bool Varied>
class Block {
 public:
  Block(const stroke::Nib& nib, const stroke::Path& path)
      : nib_(nib), path_(path), u_(nib.style.texture_offset) {}

  void measure(std::ptrdiff_t origin, std::ptrdiff_t count) {
    origin_ = origin;
    count_ = count;
    summed_ = 0;
    // Nothing lies beyond the ends of an open path, so a short one takes a single vector.
    const bool starts = origin_ == 0 && !path_.closed;
    const bool ends = origin_ + count == path_.count && !path_.closed;
    const std::ptrdiff_t stop = ends ? count : count + 1;
    if (starts) {
      direction_x_[-1] = direction_y_[-1] = length_[-1] = slope_[-1] = 0;
    }
    const float* x = path_.x + origin_;
    const float* y = path_.y + origin_;
    const float* breaks = path_.breaks;
    for (std::ptrdiff_t i = starts ? 0 : -2; i < stop; i += lanes) {
      const Vectors from = load(x + i, y + i);
      Vectors to = load(x + i + 1, y + i + 1);
      to = breaks == nullptr ? to : select(load(breaks + origin_ + i) > Lanes(0), from, to);
      const auto edge = fringe::edge_between(from, to);
      direction_x_.store(i, edge.direction.x);
      direction_y_.store(i, edge.direction.y);
      length_.store(i, edge.length);
      u_step_.store(i, edge.length * Lanes(path_.u_rate));
    }
    if (origin_ == 0) {
      u_step_[-1] = 0;
    }
    for (std::ptrdiff_t i = starts ? 0 : -1; i < stop; i += lanes) {
      slope_.store(i, fringe::slope(directions_at(i - 1), directions_at(i)));
    }
    sum_us(0);
  }

  /// One at a time, so that the sums do not depend on the width of a vector. Each addition waits for
  /// the last, so this runs a vector ahead of the writing, which fills the wait.
  void sum_us(std::ptrdiff_t i) {
    if (Varied || i >= count_ || i < summed_) {
      return;
    }
    summed_ = i + lanes;
    const unsigned restarts = bits_of(length_.load(i - 1) == Lanes(0));
    float u = u_;
    if (restarts == 0) [[likely]] {
      for (std::ptrdiff_t lane = 0; lane < lanes; ++lane) {
        u += u_step_[i + lane - 1];
        us_[i + lane] = u;
      }
    } else {
      for (std::ptrdiff_t lane = 0; lane < lanes; ++lane) {
        u = (restarts >> lane & 1) != 0 ? nib_.style.texture_offset : u + u_step_[i + lane - 1];
        us_[i + lane] = u;
      }
    }
    u_ = u;
  }

  Vectors directions_at(std::ptrdiff_t i) const { return {direction_x_.load(i), direction_y_.load(i)}; }
  Lanes us_at(std::ptrdiff_t i) const { return Varied ? load(path_.u + origin_ + i) : us_.load(i); }

  Joints joints_at(std::ptrdiff_t i) const {
    const std::ptrdiff_t node = origin_ + i;
    const auto rims = [&](std::ptrdiff_t at) {
      return Varied ? load(path_.rim + at) : Lanes(nib_.uniform.rim);
    };
    return {load(path_.x + node, path_.y + node),
            Varied ? load(path_.core + node) : Lanes(nib_.uniform.core),
            rims(node),
            slope_.load(i),
            {directions_at(i - 1), length_.load(i - 1), slope_.load(i - 1), rims(node - 1)},
            {directions_at(i), length_.load(i), slope_.load(i + 1), rims(node + 1)}};
  }

  stroke::Joint joint_at(std::ptrdiff_t i) {
    const std::ptrdiff_t node = origin_ + i;
    return {{path_.x[node], path_.y[node]},
            Varied ? stroke::Section{path_.core[node], path_.rim[node], path_.color[node]} : nib_.uniform,
            Varied ? path_.u[node] : us_[i],
            path_.u_rate,
            {direction_x_[i - 1], direction_y_[i - 1]},
            {direction_x_[i], direction_y_[i]},
            slope_[i]};
  }

  float slope_at(std::ptrdiff_t i) { return slope_[i]; }

 private:
  const stroke::Nib& nib_;
  const stroke::Path& path_;
  std::ptrdiff_t origin_ = 0;
  std::ptrdiff_t count_ = 0;
  std::ptrdiff_t summed_ = 0;
  /// The last that was summed.
  float u_;
  Column direction_x_, direction_y_, length_, slope_, u_step_, us_;
};

}  // namespace hariko::HARIKO_ISA
