// Joints are measured a block at a time into arrays on the stack, then written in runs. An ordinary
// joint is one rib that its two segments share; the rest are shaped one by one in joins.h.
#include "stroke/kernel.h"

#include "polygon/rib_kernel.h"
#include "stroke/joins.h"

namespace hariko::HARIKO_ISA {
namespace {

using namespace stroke;

constexpr std::ptrdiff_t block_size = fringe::max_links;
constexpr auto step = static_cast<std::ptrdiff_t>(lanes);

/// A value for each joint of a block, or for the segment that leaves it, and for their neighbours.
class Column {
 public:
  float& operator[](std::ptrdiff_t i) { return values_[step + i]; }
  Floats load(std::ptrdiff_t i) const { return Floats::load_unaligned(values_ + step + i); }
  void store(std::ptrdiff_t i, Floats values) { values.store_unaligned(values_ + step + i); }

 private:
  alignas(Floats) float values_[block_size + 3 * step];
};

template <bool Varied, bool Fringed>
class JointWriter {
 public:
  JointWriter(const Nib& nib, const Path& path, MeshWriter& writer)
      : nib_(nib),
        path_(path),
        writer_(writer),
        pattern_(fringe::link_pattern(Fringed, writer.format().clockwise)),
        u_(nib.style.texture_offset) {
    if constexpr (!Varied) {
      uniform_ = profile_of(nib.uniform);
    }
  }

  Status write(std::ptrdiff_t first, std::ptrdiff_t last) {
    for (origin_ = first; origin_ < last; origin_ += block_size) {
      const std::ptrdiff_t count = std::min(block_size, last - origin_);
      measure(count);
      for (std::ptrdiff_t i = 0; i < count;) {
        if (is_ordinary(i) && origin_ + i > 0) {
          HARIKO_TRY(write_run(i, count));
        } else {
          HARIKO_TRY(write_special(i++));
        }
      }
    }
    return {};
  }

 private:
  static constexpr std::uint32_t rib_size = fringe::rib_size(Fringed);
  static constexpr std::uint32_t link_size = fringe::link_size(Fringed);

  /// For each part of a rib: its vertices' offsets to the left, and their colours and Vs.
  struct Profile {
    Floats offset[rib_parts<Fringed>];
    Floats paint[rib_parts<Fringed>];
  };

  Profile profile_of(const Section& section) const {
    const Floats core(section.core);
    const Floats rim(section.rim);
    const Floats solid = broadcast(section.color);
    const Floats clear = solid & broadcast(fringe::transparent({}));
    const Floats core_v(writer_.v(section.core_v()));
    const Floats rim_v(writer_.v(1));
    Profile profile;
    store_rib<Fringed>(profile.offset, [&]<class Part>(Part) {
      const Floats distance = Part::template pick<Part::rims>(rim, core);
      return Part::template pick<Part::right>(-distance, distance);
    });
    store_rib<Fringed>(profile.paint, [&]<class Part>(Part) {
      const Floats left_v = Part::template pick<Part::rims>(rim_v, core_v);
      return Part::template pick<Part::v>(Part::template pick<Part::right>(Floats(1) - left_v, left_v),
                                          Part::template pick<Part::rims>(clear, solid));
    });
    return profile;
  }

  Section section_at(std::ptrdiff_t i) const {
    if constexpr (Varied) {
      return {path_.core[origin_ + i], path_.rim[origin_ + i], path_.color[origin_ + i]};
    } else {
      return nib_.uniform;
    }
  }

  Floats rims_at(std::ptrdiff_t i) const {
    return Varied ? load(path_.rim + origin_ + i) : Floats(nib_.uniform.rim);
  }

  bool is_ordinary(std::ptrdiff_t i) { return ordinary_[i] > 0; }

  void measure(std::ptrdiff_t count) {
    // Nothing lies beyond the ends of an open path, so a short one takes a single vector.
    const bool starts = origin_ == 0 && !path_.closed;
    const bool ends = origin_ + count == path_.count && !path_.closed;
    const std::ptrdiff_t stop = ends ? count : count + 1;
    measure_segments(starts ? 0 : -2, stop);
    if (starts) {
      direction_x_[-1] = direction_y_[-1] = length_[-1] = slope_[-1] = 0;
    }
    measure_turns(starts ? 0 : -1, stop);
    classify(count);
  }

  void measure_segments(std::ptrdiff_t first, std::ptrdiff_t stop) {
    const float* x = path_.x + origin_;
    const float* y = path_.y + origin_;
    for (std::ptrdiff_t i = first; i < stop; i += step) {
      const auto edge = fringe::edge_between(load(x + i, y + i), load(x + i + 1, y + i + 1));
      direction_x_.store(i, edge.direction.x);
      direction_y_.store(i, edge.direction.y);
      length_.store(i, edge.length);
    }
  }

  void measure_turns(std::ptrdiff_t first, std::ptrdiff_t stop) {
    const Floats u_rate(path_.u_rate);
    for (std::ptrdiff_t i = first; i < stop; i += step) {
      const Vectors in = {direction_x_.load(i - 1), direction_y_.load(i - 1)};
      const Floats slope = fringe::slope(in, {direction_x_.load(i), direction_y_.load(i)});
      const Vectors mitre = fringe::mitre(in, slope);
      slope_.store(i, slope);
      mitre_x_.store(i, mitre.x);
      mitre_y_.store(i, mitre.y);
      u_step_.store(i, length_.load(i - 1) * u_rate);
    }
  }

  /// A joint is ordinary when it is mitred, and leaves some of both its segments' inner edges whether
  /// or not the joints at their other ends turn out to be ordinary.
  void classify(std::ptrdiff_t count) {
    const Floats weight(nib_.mitre_weight);
    const Floats weight_per_rim(nib_.mitre_weight_per_rim);
    const Floats steepest(nib_.shared_rib_slope);
    for (std::ptrdiff_t i = 0; i < count; i += step) {
      const Floats slope = slope_.load(i);
      const Floats steepness = xsimd::abs(slope);
      const Floats rim = rims_at(i);
      const auto fits = [&](std::ptrdiff_t segment, std::ptrdiff_t neighbour) {
        const Floats worst = xsimd::max(steepness, xsimd::abs(slope + slope_.load(neighbour)));
        const Floats widest = Varied ? xsimd::max(rim, rims_at(neighbour)) : rim;
        return worst * widest < length_.load(segment) * Floats(usable_length);
      };
      const auto mitred = slope * slope * (weight + weight_per_rim * rim) <= Floats(1);
      const auto ordinary = mitred & (steepness < steepest) & fits(i - 1, i - 1) & fits(i, i + 1);
      ordinary_.store(i, xsimd::select(ordinary, Floats(1), Floats(0)));
    }
  }

  /// Writes ordinary joints from `i`, which it advances, for as long as they last and fit the page.
  Status write_run(std::ptrdiff_t& i, std::ptrdiff_t count) {
    const auto page_ribs =
        static_cast<std::ptrdiff_t>(std::min<std::size_t>(writer_.page_room() / rib_size, block_size));
    const std::ptrdiff_t most = std::min(count - i, std::max<std::ptrdiff_t>(page_ribs, 1));
    HARIKO_TRY(writer_.reserve(most * rib_size, most * link_size, rib_size));
    const std::ptrdiff_t written = store_mitres(i, i + most) - i;
    link_ribs(writer_, pattern_, writer_.next_id() - rib_size, written * link_size);
    writer_.wrote_vertices(written * rib_size);
    i += written;
    return {};
  }

  /// Stores at least one rib, and returns the joint that it stopped at.
  std::ptrdiff_t store_mitres(std::ptrdiff_t i, std::ptrdiff_t stop) {
    const float* xs = path_.x + origin_;
    const float* ys = path_.y + origin_;
    Vertex* out = writer_.next_vertex();
    Profile profile = uniform_;
    Floats u = u_;
    do {
      if constexpr (Varied) {
        profile = profile_of(section_at(i));
        u = Floats(path_.u[origin_ + i]);
      } else {
        u += Floats(u_step_[i]);
      }
      const Vectors centre = {Floats(xs[i]), Floats(ys[i])};
      const Vectors mitre = {Floats(mitre_x_[i]), Floats(mitre_y_[i])};
      store_rib<Fringed>(out, [&]<class Part>(Part) {
        const Floats across = Part::pair(mitre.x, mitre.y) * profile.offset[Part::index];
        return Part::painted(Part::pair(centre.x, centre.y) + across, u, profile.paint);
      });
      out += rib_size;
    } while (++i < stop && is_ordinary(i));
    u_ = u;
    return i;
  }

  /// `u_rate` is how much U follows a vertex that moves along the stroke.
  void add_rib(const Joint& joint, const Rib& rib, float u_rate) {
    const Profile& profile = Varied ? profile_of(joint.section) : uniform_;
    const Vectors centre = {Floats(joint.position.x), Floats(joint.position.y)};
    const Vectors forward = {Floats(rib.direction.x), Floats(rib.direction.y)};
    const Vectors normal = perpendicular(forward);
    store_rib<Fringed>(writer_.next_vertex(), [&]<class Part>(Part) {
      const Floats ahead = Part::across(rib.ahead[0], rib.ahead[1], rib.ahead[2], rib.ahead[3]);
      const Floats offset = Part::pair(normal.x, normal.y) * profile.offset[Part::index] +
                            Part::pair(forward.x, forward.y) * ahead;
      return Part::painted(Part::pair(centre.x, centre.y) + offset, u_ + ahead * Floats(u_rate),
                           profile.paint);
    });
    writer_.wrote_vertices(rib_size);
  }

  void link_last_rib() { link_ribs(writer_, pattern_, writer_.next_id() - 2 * rib_size, link_size); }

  Arm arm_at(std::ptrdiff_t segment, std::ptrdiff_t far) {
    return {
        {{direction_x_[segment], direction_y_[segment]}, length_[segment]}, slope_[far], section_at(far).rim};
  }

  Joint joint_at(std::ptrdiff_t i) {
    const std::ptrdiff_t node = origin_ + i;
    return {{path_.x[node], path_.y[node]}, section_at(i),   u_.get(0), path_.u_rate, slope_[i],
            arm_at(i - 1, i - 1),           arm_at(i, i + 1)};
  }

  Status write_special(std::ptrdiff_t i) {
    const std::ptrdiff_t node = origin_ + i;
    const bool first = node == 0;
    const bool last = node == path_.count - 1;
    if constexpr (Varied) {
      u_ = Floats(path_.u[node]);
    } else if (!first) {
      u_ += Floats(u_step_[i]);
    }
    HARIKO_TRY(writer_.reserve(2 * (rib_size + most_fan_vertices), 2 * (link_size + most_fan_indices),
                               first ? 0 : rib_size));
    if (path_.closed || !(first || last)) {
      write_turn(i, first, last);
    } else if (first && last) {
      write_dot(joint_at(i));
    } else {
      write_cap(joint_at(i), last, nib_.style.cap);
    }
    return {};
  }

  /// A closed path's first joint has no segment before it, and its last only ends one.
  void write_turn(std::ptrdiff_t i, bool first, bool last) {
    if (first && is_ordinary(i)) {
      u_step_[i] = 0;
      store_mitres(i, i + 1);
      writer_.wrote_vertices(rib_size);
      return;
    }
    const Joint joint = joint_at(i);
    const JointRibs ribs = joint_ribs(nib_, joint);
    const float u_rate = nib_.style.textured ? joint.u_rate : 0;
    add_rib(joint, ribs.in, u_rate);
    if (!first) {
      link_last_rib();
    }
    if (last) {
      return;
    }
    add_rib(joint, ribs.out, u_rate);
    weld(ribs, !std::signbit(joint.slope));
    if (!ribs.mitred) {
      fill_join(nib_, joint, ribs.trimmed, writer_);
    }
  }

  /// Vertices that meet were reached along different segments, and must not differ by rounding.
  void weld(const JointRibs& ribs, bool left_turn) {
    Vertex* out = writer_.next_vertex() - rib_size;
    const Vertex* in = out - rib_size;
    for (std::uint32_t k = 0; k < rib_size; ++k) {
      const bool inner = (k < rib_size / 2) == left_turn;
      if (inner ? ribs.trimmed : ribs.mitred) {
        out[k].position = in[k].position;
      }
    }
  }

  void write_cap(const Joint& joint, bool at_end, Cap cap) {
    const Arm& arm = at_end ? joint.in : joint.out;
    const bool round = cap == Cap::round;
    const Rib rib =
        round ? Rib{arm.edge.direction} : flat_cap(nib_, joint, arm, at_end ? 1 : -1, cap == Cap::square);
    add_rib(joint, rib, cap == Cap::square ? joint.u_rate : 0);
    if (at_end && (arm.edge.length > 0 || !round)) {
      link_last_rib();
    }
    if (round) {
      round_cap(nib_, joint, arm.edge.direction, at_end, writer_);
    } else if constexpr (Fringed) {
      const auto ids = fringe::end_fringe(writer_.next_id() - rib_size, at_end);
      writer_.add_triangle(ids[0], ids[1], ids[2]);
      writer_.add_triangle(ids[3], ids[4], ids[5]);
    }
  }

  void write_dot(Joint joint) {
    joint.in = joint.out = {{{1, 0}, 0}};
    const Cap cap = nib_.style.cap == Cap::square ? Cap::square : Cap::round;
    write_cap(joint, false, cap);
    write_cap(joint, true, cap);
  }

  const Nib& nib_;
  const Path& path_;
  MeshWriter& writer_;
  const std::uint16_t* pattern_;
  /// The node at which the block starts.
  std::ptrdiff_t origin_ = 0;
  Profile uniform_{};
  /// Of the last joint written, in every lane.
  Floats u_;
  Column direction_x_, direction_y_, length_, slope_, mitre_x_, mitre_y_, u_step_, ordinary_;
};

template <bool Varied, bool Fringed>
[[gnu::flatten]] Status write_with(const Nib& nib, const Path& path, std::ptrdiff_t first,
                                   std::ptrdiff_t last, MeshWriter& writer) {
  return JointWriter<Varied, Fringed>(nib, path, writer).write(first, last);
}

Vectors load_points(const Vec2* points) {
  // Compilers make shuffles of this; xsimd 8 has none of its own.
  std::array<float, lanes> x;
  std::array<float, lanes> y;
  for (std::size_t i = 0; i < lanes; ++i) {
    x[i] = points[i].x;
    y[i] = points[i].y;
  }
  return load(x.data(), y.data());
}

template <class Combine>
float fold(Floats values, float start, Combine combine) {
  std::array<float, lanes> each;
  values.store_unaligned(each.data());
  for (const float value : each) {
    start = combine(start, value);
  }
  return start;
}

}  // namespace

Gathered gather_points(std::span<const Vec2> points, float repeat_distance, float* x, float* y) {
  const float repeat = repeat_distance * repeat_distance;
  const auto size_of = [](auto point) {
    using std::abs;
    using std::max;
    return max(abs(point.x), abs(point.y));
  };
  constexpr float longest = 8 * max_stroke_extent * max_stroke_extent;
  Vec2 kept = points[0];
  if (!is_finite(kept)) {
    return {};
  }
  x[0] = kept.x;
  y[0] = kept.y;
  Gathered result = {1, size_of(kept), longest};
  Floats magnitudes(0);
  Floats shortest(longest);
  for (std::size_t i = 1; i < points.size();) {
    for (bool in_step = kept == points[i - 1]; in_step && i + lanes <= points.size(); i += lanes) {
      const Vectors next = load_points(&points[i]);
      const Vectors stride = next - load_points(&points[i - 1]);
      const Floats squared = dot(stride, stride);
      // A NaN fails this test, like a repeat. An infinity shows in the magnitude.
      if (!xsimd::all(squared > Floats(repeat))) {
        break;
      }
      next.x.store_unaligned(x + result.count);
      next.y.store_unaligned(y + result.count);
      magnitudes = xsimd::max(magnitudes, size_of(next));
      shortest = xsimd::min(shortest, squared);
      result.count += step;
      kept = points[i + lanes - 1];
    }
    for (const std::size_t stop = std::min(i + lanes, points.size()); i < stop; ++i) {
      const float squared = dot(points[i] - kept, points[i] - kept);
      if (squared > repeat) {
        kept = points[i];
        x[result.count] = kept.x;
        y[result.count++] = kept.y;
        result.magnitude = std::max(result.magnitude, size_of(kept));
        result.shortest_squared = std::min(result.shortest_squared, squared);
      } else if (std::isnan(squared)) {
        return {};
      }
    }
  }
  if (points.size() > lanes) {
    result.magnitude = fold(magnitudes, result.magnitude, [](float a, float b) { return std::max(a, b); });
    result.shortest_squared =
        fold(shortest, result.shortest_squared, [](float a, float b) { return std::min(a, b); });
  }
  return result.magnitude <= max_stroke_extent ? result : Gathered{};
}

Status write_joints(const Nib& nib, const Path& path, std::ptrdiff_t first, std::ptrdiff_t last,
                    MeshWriter& writer) {
  if (path.rim != nullptr) {
    return (nib.fringed ? write_with<true, true> : write_with<true, false>)(nib, path, first, last, writer);
  }
  return (nib.fringed ? write_with<false, true> : write_with<false, false>)(nib, path, first, last, writer);
}

}  // namespace hariko::HARIKO_ISA
