// A stretch of a path, measured into arrays on the stack. Part of the kernel.
#pragma once

#include <bit>

#include "stroke/joins.h"
#include "stroke/path.h"
#include "stroke/rib_shapes.h"

namespace hariko::HARIKO_ISA {

using stroke::block_size;
using stroke::reach;
/// Lengths are summed this many at a time.
inline constexpr std::ptrdiff_t summed = 8;

/// A bit for each joint of a run.
using RunBits = std::uint64_t;
inline constexpr std::ptrdiff_t longest_run = 64;

constexpr RunBits first_joints(std::ptrdiff_t count) {
  return ~RunBits{0} >> (longest_run - std::min(count, longest_run));
}

/// A value for each joint of a block, or for the segment that leaves it, and for their neighbours.
class Column {
 public:
  float& operator[](std::ptrdiff_t i) { return values_[summed + i]; }
  const float* data() const { return values_ + summed; }
  Lanes load(std::ptrdiff_t i) const { return load_once(values_ + summed + i); }
  void store(std::ptrdiff_t i, Lanes values) { values.store_unaligned(values_ + summed + i); }

 private:
  alignas(Lanes) float values_[summed + block_size + 2 * lanes];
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
    return {load_once(values + first - 1), load_once(values + first), load_once(values + first + 1)};
  }
  Lanes colors(const Color* values) const { return load(values + first); }
};

/// Reads the joints in an ascending list.
struct Scattered {
  /// How much of the list is read, however many lanes there are.
  static constexpr std::ptrdiff_t size = 8;
  const std::int32_t* list;

  Around operator()(const float* values) const {
    const auto row = [&](int k) { return load_fours(values - 1 + list[k], values - 1 + list[k + 4]); };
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

/// Joints are counted from the start of the block. `Varied` says that the path has its own sections.
template <bool Varied>
class Block {
 public:
  Block(const stroke::Nib& nib, const stroke::Path& path)
      : nib_(nib),
        path_(path),
        later_starts_(path.later_starts),
        u_(path.u_before),
        ample_cap_(flat_cap(nib, nib.uniform.core, 4 * nib.style.fringe, 0.0F)) {}

  void measure(std::ptrdiff_t origin, std::ptrdiff_t count) {
    origin_ = origin;
    steepest_ = Lanes(0);
    x_ = path_.x + origin;
    y_ = path_.y + origin;
    // Nothing lies beyond the ends of an open path, so a short one takes a single vector.
    const bool starts = origin_ == 0 && !path_.closed;
    const bool ends = origin_ + count == path_.count && !path_.closed;
    const std::ptrdiff_t stop = ends ? count : count + 1;
    // A run's last vector reads past the block, and zeros keep that arithmetic fast.
    for (Column* column : {&direction_x_, &direction_y_, &length_, &slope_, &us_}) {
      column->store(-lanes, Lanes(0));
      column->store(count, Lanes(0));
    }
    // Only the vectors that look back are off the grid of the rest.
    if (!starts) {
      measure_edges(-reach, 1 - reach);
    }
    measure_edges(0, stop);
    starts_ = {starts ? 1U : 0U};
    starts_[count / longest_run] |= RunBits{ends ? 1U : 0U} << count % longest_run;
    start_count_ = 0;
    if (!later_starts_.empty()) {
      part_strokes(count);
    }
    if (starts) {
      face_forward(0);
    } else {
      measure_slopes(-1, 0);
    }
    measure_slopes(0, stop);
    for (std::size_t k = 0; !Varied && k < start_count_; ++k) {
      face_forward(start_list_[k]);
    }
  }

  /// Follows `measure`, and spoils the lengths of the segments before the block.
  void sum_us(std::ptrdiff_t count) {
    if (path_.u != nullptr) {
      std::copy_n(path_.u + origin_, count, &us_[0]);
      return;
    }
    const bool batched = !path_.later_starts.empty();
    const float leading = length_[-1];
    if (origin_ > 0 || path_.closed) {
      length_[-2] = 0;
      length_[-1] = origin_ == path_.begins ? 0 : leading;
    }
    sum_lengths(count, batched ? 0 : u_, batched ? sums_ : us_);
    length_[-1] = leading;
    if (batched) {
      restart_us(count);
    }
    u_ = us_[count - 1];
  }

  /// The joints from `first` on, a multiple of `longest_run`, at which a stroke starts or ends. Those past
  /// the block are not to be trusted.
  RunBits starts_from(std::ptrdiff_t first) const { return starts_[first / longest_run]; }
  RunBits ends_from(std::ptrdiff_t first) const {
    return starts_from(first) >> 1 | starts_from(first + longest_run) << (longest_run - 1);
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
    return {{read(x_).at, read(y_).at},
            Varied ? read(path_.core + origin_).at : Lanes(nib_.uniform.core),
            rims.at,
            slopes.at,
            {{x.before, y.before}, lengths.before, slopes.before, rims.before},
            {{x.at, y.at}, lengths.at, slopes.after, rims.after}};
  }

  template <class Read>
  Flags is_beside_cap(Read read) const {
    if (origin_ >= reach && origin_ + block_size + reach <= path_.count && path_.later_starts.empty()) {
      return Flags(false);
    }
    return xsimd::min(read(length_.data() - 1).before, read(length_.data()).after) == Lanes(0);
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

  /// True only if every joint is a cap, or a gentle mitre that takes less than half of each segment.
  bool is_calm() const {
    return xsimd::all(steepest_ <
                      Lanes(std::min(path_.shortest * nib_.slope_per_length / 2, nib_.ordinary_slope)));
  }

  /// Moves the vertices of a rib that was stored as a mitre to those of a flat cap.
  void shape_cap(std::ptrdiff_t i, bool starts, Vertex* rib) {
    const float far_wish = std::abs(slope_[starts ? i + 1 : i - 1]) * nib_.uniform.rim;
    const float length = length_[starts ? i : i - 1];
    const bool ample = length > 2 * (far_wish + nib_.style.fringe);
    const Overhang<float> cap = ample ? ample_cap_ : flat_cap(nib_, nib_.uniform.core, length, far_wish);
    const Vec2 outward = Vec2{direction_x_[i - 1], direction_y_[i - 1]} * (starts ? -1.0F : 1.0F);
    const auto move = [&](std::size_t k, float distance) {
      rib[k].position = rib[k].position + outward * distance;
    };
    move(1, cap.core);
    if (nib_.fringed) {
      move(0, cap.rim);
      move(2, cap.core);
      move(3, cap.rim);
    } else {
      move(0, cap.core);
    }
  }

  bool starts_at(std::ptrdiff_t i) { return length_[i - 1] == 0; }

 private:
  Vectors directions_at(std::ptrdiff_t i) const { return {direction_x_.load(i), direction_y_.load(i)}; }

  /// A first rib lies across its own segment.
  void face_forward(std::ptrdiff_t start) {
    direction_x_[start - 1] = direction_x_[start];
    direction_y_[start - 1] = direction_y_[start];
  }

  void measure_edges(std::ptrdiff_t first, std::ptrdiff_t stop) {
    const float* x = x_;
    const float* y = y_;
    for (std::ptrdiff_t i = first; i < stop; i += lanes) {
      auto edge = fringe::edge_between(load(x + i, y + i), load(x + i + 1, y + i + 1));
      direction_x_.store(i, edge.direction.x);
      direction_y_.store(i, edge.direction.y);
      length_.store(i, edge.length);
    }
  }

  void measure_slopes(std::ptrdiff_t first, std::ptrdiff_t stop) {
    Lanes steepest = steepest_;
    for (std::ptrdiff_t i = first; i < stop; i += lanes) {
      Lanes slope = fringe::slope(directions_at(i - 1), directions_at(i));
      slope_.store(i, slope);
      steepest = xsimd::max(steepest, xsimd::abs(slope));
    }
    steepest_ = steepest;
  }

  /// Takes out the segments that lead from one stroke to the next.
  void part_strokes(std::ptrdiff_t count) {
    later_starts_ = {std::lower_bound(later_starts_.begin(), later_starts_.end(),
                                      static_cast<std::uint32_t>(std::max<std::ptrdiff_t>(origin_ - 1, 0))),
                     later_starts_.end()};
    for (const std::uint32_t node : later_starts_) {
      const std::ptrdiff_t start = static_cast<std::ptrdiff_t>(node) - origin_;
      if (start > count + 1) {
        break;
      }
      direction_x_[start - 1] = direction_y_[start - 1] = length_[start - 1] = 0;
      start_list_[start_count_] = static_cast<std::int32_t>(start);
      start_count_ += start >= 0 && start < count ? 1 : 0;
      const auto bit = static_cast<std::size_t>(std::max<std::ptrdiff_t>(start, 0));
      starts_[bit / longest_run] |= RunBits{start < 0 ? 0U : 1U} << bit % longest_run;
    }
  }

  /// Each sum is the one eight joints back and the eight lengths since, so that none depends on the width of
  /// a vector, and few wait for another.
  void sum_lengths(std::ptrdiff_t count, float start, Column& us) {
    const Lanes rate(path_.u_rate);
    Lanes last_pairs(0);
    Lanes last_fours(0);
    std::array<Lanes, summed / lanes> sums;
    sums.fill(Lanes(0));
    for (std::ptrdiff_t i = 0; i < count; i += lanes) {
      const Lanes pairs = length_.load(i - 1) + length_.load(i - 2);
      const Lanes fours = pairs + two_back(std::exchange(last_pairs, pairs), pairs);
      std::swap(sums.front(), sums.back());
      sums[0] += fours + four_back(std::exchange(last_fours, fours), fours);
      us.store(i, Lanes(start) + sums[0] * rate);
    }
  }

  void restart_us(std::ptrdiff_t count) {
    std::ptrdiff_t first = 0;
    Lanes from(0);
    Lanes start(u_);
    const auto fill_to = [&](std::ptrdiff_t stop) {
      for (std::ptrdiff_t i = first; i < stop; i += lanes) {
        us_.store(i, sums_.load(i) - from + start);
      }
      first = stop;
    };
    for (const std::int32_t joint : std::span(start_list_, start_count_)) {
      fill_to(joint);
      from = Lanes(sums_[joint]);
      start = Lanes(nib_.style.texture_offset);
    }
    fill_to(count);
  }

  const stroke::Nib& nib_;
  const stroke::Path& path_;
  std::ptrdiff_t origin_ = 0;
  const float* x_ = nullptr;
  const float* y_ = nullptr;
  /// Those that are not yet behind.
  std::span<const std::uint32_t> later_starts_;
  /// The end of the path counts as one.
  std::array<RunBits, block_size / longest_run + 1> starts_{};
  /// Of the joint before the block, until its own are summed.
  float u_;
  Overhang<float> ample_cap_;
  /// Those of the later starts that lie in the block.
  std::int32_t start_list_[block_size + 1];
  std::size_t start_count_ = 0;
  Lanes steepest_;
  Column direction_x_, direction_y_, length_, slope_, sums_, us_;
};

}  // namespace hariko::HARIKO_ISA
