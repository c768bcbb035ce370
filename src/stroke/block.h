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
  const float* data() const { return values_ + lanes; }
  Lanes load(std::ptrdiff_t i) const { return Lanes::load_unaligned(values_ + lanes + i); }
  void store(std::ptrdiff_t i, Lanes values) { values.store_unaligned(values_ + lanes + i); }

 private:
  alignas(Lanes) float values_[block_size + 3 * lanes];
};

/// The values at a vector of joints, and at their neighbours.
struct Around {
  Lanes before;
  Lanes at;
  Lanes after;
};

/// Reads the joints from `first` on.
struct Consecutive {
  std::ptrdiff_t first;

  Around operator()(const float* values) const {
    return {load(values + first - 1), load(values + first), load(values + first + 1)};
  }
  Lanes colors(const Color* values) const { return load(values + first); }
};

/// Reads the joints in an ascending list.
struct Scattered {
  /// How much of the list is read, however many lanes there are.
  static constexpr std::ptrdiff_t size = 8;
  const std::int32_t* list;

  Around operator()(const float* values) const {
    const auto row = [&](int k) { return load_fours(values + list[k] - 1, list[k + 4] - list[k]); };
    const Lanes even = zip_low(row(0), row(2));
    const Lanes odd = zip_low(row(1), row(3));
    return {zip_low(even, odd), zip_high(even, odd),
            zip_low(zip_high(row(0), row(2)), zip_high(row(1), row(3)))};
  }
  Lanes colors(const Color* values) const {
    std::array<Color, lanes> picked;
    std::transform(list, list + lanes, picked.begin(), [&](std::int32_t i) { return values[i]; });
    return load(picked.data());
  }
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
    // A run's last vector reads past the block, and zeros keep that arithmetic fast.
    for (Column* column : {&direction_x_, &direction_y_, &length_, &slope_}) {
      column->store(count, Lanes(0));
    }
    if (Varied || path_.breaks == nullptr) {
      measure_edges<false>(starts ? 0 : -2, stop);
    } else {
      measure_edges<true>(starts ? 0 : -2, stop);
    }
    if (origin_ == 0) {
      u_step_[-1] = 0;
    }
    measure_slopes(starts ? 0 : -1, stop);
    sum_us(0);
  }

  /// Sums the Us as far as joint `last`: one at a time, so that they do not depend on the width of a
  /// vector. Each addition waits for the one before, so this runs just ahead of the writing, which fills
  /// the wait.
  void sum_us(std::ptrdiff_t last) {
    for (; !Varied && summed_ <= last && summed_ < count_; summed_ += lanes) {
      const std::ptrdiff_t i = summed_;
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
  }

  template <class Read>
  Lanes us_at(Read read) const {
    return read(Varied ? path_.u + origin_ : us_.data()).at;
  }
  template <class Read>
  Lanes colors_at(Read read) const {
    return read.colors(path_.color + origin_);
  }
  float u_at(std::ptrdiff_t i) { return Varied ? path_.u[origin_ + i] : us_[i]; }

  template <class Read>
  Joints joints_at(Read read) const {
    const Lanes rim(nib_.uniform.rim);
    Around rims = Varied ? read(path_.rim + origin_) : Around{rim, rim, rim};
    Around x = read(direction_x_.data());
    Around y = read(direction_y_.data());
    Around lengths = read(length_.data());
    Around slopes = read(slope_.data());
    return {{read(path_.x + origin_).at, read(path_.y + origin_).at},
            Varied ? read(path_.core + origin_).at : Lanes(nib_.uniform.core),
            rims.at,
            slopes.at,
            {{x.before, y.before}, lengths.before, slopes.before, rims.before},
            {{x.at, y.at}, lengths.at, slopes.after, rims.after}};
  }

  stroke::Joint joint_at(std::ptrdiff_t i) {
    const std::ptrdiff_t node = origin_ + i;
    return {{path_.x[node], path_.y[node]},
            Varied ? stroke::Section{path_.core[node], path_.rim[node], path_.color[node]} : nib_.uniform,
            u_at(i),
            path_.u_rate,
            {direction_x_[i - 1], direction_y_[i - 1]},
            {direction_x_[i], direction_y_[i]},
            slope_[i]};
  }

  float slope_at(std::ptrdiff_t i) { return slope_[i]; }
  /// True only if every joint is a cap, or a gentle mitre that takes less than half of each segment.
  bool is_calm() const { return calm_; }
  bool starts_at(std::ptrdiff_t i) { return length_[i - 1] == 0; }

 private:
  Vectors directions_at(std::ptrdiff_t i) const { return {direction_x_.load(i), direction_y_.load(i)}; }

  template <bool Broken>
  void measure_edges(std::ptrdiff_t first, std::ptrdiff_t stop) {
    const float* x = path_.x + origin_;
    const float* y = path_.y + origin_;
    const float* breaks = path_.breaks;
    const Lanes u_rate(path_.u_rate);
    for (std::ptrdiff_t i = first; i < stop; i += lanes) {
      const Vectors from = load(x + i, y + i);
      Vectors to = load(x + i + 1, y + i + 1);
      if constexpr (Broken) {
        to = select(load(breaks + origin_ + i) > Lanes(0), from, to);
      }
      const auto edge = fringe::edge_between(from, to);
      direction_x_.store(i, edge.direction.x);
      direction_y_.store(i, edge.direction.y);
      length_.store(i, edge.length);
      u_step_.store(i, edge.length * u_rate);
    }
  }

  void measure_slopes(std::ptrdiff_t first, std::ptrdiff_t stop) {
    const Lanes slope_per_length(nib_.slope_per_length / 2);
    const Lanes ordinary_slope(nib_.ordinary_slope);
    unsigned unsure = 0;
    for (std::ptrdiff_t i = first; i < stop; i += lanes) {
      const Lanes slope = fringe::slope(directions_at(i - 1), directions_at(i));
      slope_.store(i, slope);
      if constexpr (!Varied) {
        const Lanes in = length_.load(i - 1);
        const Lanes out = length_.load(i);
        const Lanes most = xsimd::min(xsimd::min(in, out) * slope_per_length, ordinary_slope);
        const unsigned lanes_unsure = bits_of((xsimd::abs(slope) > most) | (in + out == Lanes(0)));
        unsure |= i + lanes <= stop ? lanes_unsure : lanes_unsure & first_lanes(stop - i);
      }
    }
    calm_ = !Varied && unsure == 0;
  }

  const stroke::Nib& nib_;
  const stroke::Path& path_;
  std::ptrdiff_t origin_ = 0;
  std::ptrdiff_t count_ = 0;
  std::ptrdiff_t summed_ = 0;
  bool calm_ = false;
  /// The last that was summed.
  float u_;
  Column direction_x_, direction_y_, length_, slope_, u_step_, us_;
};

}  // namespace hariko::HARIKO_ISA
