#include "frame/framer.h"

#include "core/random.h"
#include "polygon/ribs.h"

namespace hariko {

using namespace frame;

namespace {

/// The contours of a shape are its two edges' fractions, then their offsets.
constexpr std::size_t offsets = 2;
constexpr std::size_t shape_contours = 4;
/// The working contours are the two placed edges, then the four lines of ribs.
constexpr std::size_t ribs = 2;
constexpr std::size_t work_contours = 6;
/// Up to this many pairs they lie in the stack, which stays in the cache from one frame to the next.
constexpr std::size_t stack_pairs = 128;
/// No product of coordinates overflows below this.
constexpr double farthest_placed = 1e12;

bool in_range(float value) {
  return std::abs(value) <= max_frame_extent;
}

float size_of(Vec2 point) {
  return std::max(std::abs(point.x), std::abs(point.y));
}

Status validate(const FramePair& pair, std::size_t index) {
  for (const Vec2 point : {pair.outer, pair.inner, pair.outer_offset, pair.inner_offset}) {
    if (!in_range(point.x) || !in_range(point.y)) {
      return invalid_input(
          is_finite(point) ? "a coordinate is beyond the limit of 1e9" : "a point is not finite",
          static_cast<std::uint32_t>(index));
    }
  }
  return {};
}

Status validate(const FrameOptions& options) {
  if (!in_range(options.size.x) || !in_range(options.size.y)) {
    return invalid_input("the size must be within 1e9");
  }
  if (!(options.fringe >= 0 && options.canvas_scale > 0 && std::isfinite(options.canvas_scale) &&
        options.fringe <= max_frame_extent * options.canvas_scale)) {
    return invalid_input(
        "the fringe must be from 0 to 1e9 mesh units, and the canvas scale finite and above 0");
  }
  const Wobble& wobble = options.wobble;
  if (!in_range(wobble.amplitude) || !(wobble.wavelength >= 1e-9F) || std::isinf(wobble.wavelength) ||
      !std::isfinite(wobble.time)) {
    return invalid_input("the wobble must be finite, with a wavelength above 0");
  }
  // A sum of sizes is in range only if each of them is.
  const float rest = std::abs(options.texel.x) + std::abs(options.texel.y) + std::abs(options.texture_rate) +
                     std::abs(options.texture_offset) + std::abs(options.morph) +
                     std::abs(options.reveal_from) + std::abs(options.reveal_to);
  return in_range(rest) ? Status{}
                        : invalid_input("the texture, morph and reveal options must be within 1e9");
}

/// Each axis sways with a wave that runs mostly along the other, so that straight sides bend.
std::array<Wave, 2> waves_of(const Wobble& wobble) {
  constexpr std::array<double, 2> speeds = {1, -0.75};
  std::uint64_t bits = Random(wobble.seed).next();
  const auto uniform = [&bits] {
    const auto byte = static_cast<float>(bits & 0xff);
    bits >>= 8;
    return byte / 256;
  };
  // The two speeds repeat together every four cycles.
  const double time = wobble.time - 4 * std::floor(wobble.time / 4);
  const float frequency = 1 / wobble.wavelength;
  std::array<Wave, 2> waves;
  for (std::size_t axis = 0; axis < 2; ++axis) {
    const float across = (0.75F + 0.5F * uniform()) * frequency;
    const float along = (uniform() - 0.5F) * 0.5F * frequency;
    waves[axis] = {axis == 0 ? Vec2{along, across} : Vec2{across, along},
                   uniform() + static_cast<float>(time * speeds[axis])};
  }
  return waves;
}

}  // namespace

void Framer::store_pair(std::size_t index) {
  const FramePair& pair = pairs_[index];
  const auto i = static_cast<std::ptrdiff_t>(index);
  given_[outer].set(i, pair.outer);
  given_[inner].set(i, pair.inner);
  given_[offsets + outer].set(i, pair.outer_offset);
  given_[offsets + inner].set(i, pair.inner_offset);
  all_white_ = all_white_ && pair.outer_color == Color{} && pair.inner_color == Color{};
  most_fraction_ = std::max({most_fraction_, size_of(pair.outer), size_of(pair.inner)});
  most_offset_ = std::max({most_offset_, size_of(pair.outer_offset), size_of(pair.inner_offset)});
}

Status Framer::set_shape(const FrameShape& shape) {
  const std::size_t size = shape.pairs.size();
  if (size < 2) {
    return invalid_input("a frame needs at least two pairs");
  }
  if (size > max_frame_pairs) {
    return past_limit("the frame has more than 1,048,576 pairs");
  }
  if (!(shape.thickness >= 0) || !in_range(shape.thickness)) {
    return invalid_input("the thickness must be from 0 to 1e9");
  }
  for (std::size_t i = 0; i < size; ++i) {
    HARIKO_TRY(validate(shape.pairs[i], i));
  }
  // The pairs may be this frame's own, in which case they already have room.
  const bool large = size > stack_pairs;
  HARIKO_GROW(given_.reserve(shape_contours, size) && (!large || work_.reserve(work_contours, size)) &&
              pairs_.resize(size));
  std::memmove(pairs_.data(), shape.pairs.data(), shape.pairs.size_bytes());
  closed_ = shape.closed;
  thickness_ = shape.thickness;
  all_white_ = true;
  most_fraction_ = most_offset_ = 0;
  given_.lay_out(shape_contours, size);
  if (large) {
    work_.lay_out(work_contours, size);
  }
  for (std::size_t i = 0; i < size; ++i) {
    store_pair(i);
  }
  return {};
}

Status Framer::set_pair(std::size_t index, const FramePair& pair) {
  HARIKO_TRY(validate(pair, index));
  pairs_[index] = pair;
  store_pair(index);
  return {};
}

Status Framer::morph(const Framer& target, float amount) {
  if (target.count() != count() || (target.thickness_ > 0) != (thickness_ > 0)) {
    return invalid_input("a morph target needs as many pairs, and a thickness only if this frame has one");
  }
  HARIKO_GROW(morphed_.reserve(shape_contours, pairs_.size()));
  morphed_.lay_out(shape_contours, pairs_.size());
  const std::span<float> out = morphed_.floats();
  const float* from = given_.floats().data();
  const float* to = target.given_.floats().data();
  for (std::size_t i = 0; i < out.size(); ++i) {
    out[i] = from[i] * (1 - amount) + to[i] * amount;
  }
  return {};
}

Status Framer::check_reach(const FrameOptions& options, const Framer* target) const {
  const auto reach_of = [&](const Framer& frame) {
    return double{frame.most_fraction_} * size_of(options.size) + frame.most_offset_ + frame.thickness_;
  };
  const double local = target == nullptr
                           ? reach_of(*this)
                           : (reach_of(*this) + reach_of(*target)) * (1 + std::abs(options.morph));
  const auto sum = [](Point point) { return std::abs(point.x) + std::abs(point.y); };
  const Affine& map = options.transform;
  const double reach =
      (1 + local + std::abs(options.wobble.amplitude)) * (sum(map.x_axis) + sum(map.y_axis)) +
      sum(map.offset);
  if (local <= farthest_placed && reach <= farthest_placed) {
    return {};
  }
  return invalid_input(is_finite(map) ? "the frame reaches beyond 1e12 units"
                                      : "the transform is not finite");
}

/// Sets the inner edge a constant distance inside the outer. A sharp corner's mitre stops level with
/// the end of its shorter edge.
[[gnu::noinline]] void Framer::inset(float thickness, ContourView work) {
  const Contour outside = work[outer];
  const auto point = [&](std::ptrdiff_t i) { return outside[i]; };
  double area = 0;
  for (std::ptrdiff_t i = 1; i + 1 < count(); ++i) {
    area += doubled_area(point(0), point(i), point(i + 1));
  }
  const float distance = area < 0 ? -thickness : thickness;
  // A repeated point takes the edges on either side of the repeats.
  const Contour ins = work[ribs];
  const Contour outs = work[ribs + 1];
  const std::ptrdiff_t edges = closed_ ? count() : count() - 1;
  Vec2 in;
  Vec2 out;
  for (int lap = 0; lap < (closed_ ? 2 : 1); ++lap) {
    for (std::ptrdiff_t i = 0, back = count() - 1; i < count(); ++i, --back) {
      ins.set(i, in);
      in = i < edges && point(i + 1) != point(i) ? point(i + 1) - point(i) : in;
      out = back < edges && point(back + 1) != point(back) ? point(back + 1) - point(back) : out;
      outs.set(back, out);
    }
  }
  for (std::ptrdiff_t i = 0; i < count(); ++i) {
    const auto before = fringe::edge_between({}, ins[i] == Vec2{} ? outs[i] : ins[i]);
    const auto after = fringe::edge_between({}, outs[i] == Vec2{} ? ins[i] : outs[i]);
    const float slope = fringe::slope(before.direction, after.direction);
    const float room = std::max(std::min(before.length, after.length), thickness);
    const float retreat = std::abs(slope) * thickness;
    const float reach = retreat > room ? distance * room / retreat : distance;
    work[inner].set(i, point(i) + fringe::mitre(before.direction, slope) * reach);
  }
}

void Framer::place(ContourView source, const FrameOptions& options, float thickness, ContourView work) {
  Placement how = {.size = options.size};
  if (most_offset_ > 0 || options.morph_target != nullptr) {
    how.mirror = {options.size.x < 0 ? -1.0F : 1.0F, options.size.y < 0 ? -1.0F : 1.0F};
  }
  std::array<Contour, 4> shape = {source[outer], source[inner], source[offsets + outer],
                                  source[offsets + inner]};
  const std::array<Contour, 2> placed = {work[outer], work[inner]};
  if (thickness_ > 0) {
    // The thickness is measured at the frame's size, before it is bent and transformed.
    HARIKO_KERNEL(place)(how, shape, count(), placed);
    inset(thickness, work);
    how = {.size = {1, 1}};
    std::copy(placed.begin(), placed.end(), shape.begin());
  }
  how.wave_height = options.wobble.amplitude;
  if (how.wave_height != 0) {
    how.waves = waves_of(options.wobble);
  }
  how.x_axis = narrowed(options.transform.x_axis);
  how.y_axis = narrowed(options.transform.y_axis);
  how.origin = narrowed(options.transform.offset);
  HARIKO_KERNEL(place)(how, shape, count(), placed);
}

std::array<Color, 2> Framer::colors_of(std::size_t pair, const FrameOptions& options,
                                       const Framer* target) const {
  const auto of = [&](Color FramePair::* edge) {
    const Color own = pairs_[pair].*edge;
    const float amount = std::clamp(options.morph, 0.0F, 1.0F);
    return fringe::tinted(target == nullptr ? own : fringe::blend(own, target->pairs_[pair].*edge, amount),
                          options.color);
  };
  return {of(&FramePair::outer_color), of(&FramePair::inner_color)};
}

Status Framer::write_loop(const Loop& loop, bool inner_on_left, const FrameOptions& options,
                          const Framer* target, MeshWriter& writer) {
  const auto across = [&](std::array<Color, 2> colors) {
    const Color inner_rim = inner_rim_color(colors[inner], options.fill);
    const Color outer_rim = fringe::transparent(colors[outer]);
    return inner_on_left ? std::array{inner_rim, colors[inner], colors[outer], outer_rim}
                         : std::array{outer_rim, colors[outer], colors[inner], inner_rim};
  };
  LoopPaint paint = {.uniform = across({options.color, options.color}), .texel = options.texel};
  if (!all_white_ || (target != nullptr && !target->all_white_)) {
    paint.stride = ContourView::stride_for(pairs_.size());
    HARIKO_GROW(colors_.resize(4 * paint.stride));
    paint.rows = colors_.data();
    for (std::size_t i = 0; i < pairs_.size(); ++i) {
      const std::array<Color, 4> colors = across(colors_of(i, options, target));
      for (std::size_t k = 0; k < colors.size(); ++k) {
        colors_[k * paint.stride + i] = colors[k];
      }
    }
  }
  const bool fringed = loop.fringe > 0;
  HARIKO_TRY(
      writer.reserve(pairs_.size() * fringe::rib_size(fringed), pairs_.size() * fringe::link_size(fringed)));
  HARIKO_KERNEL(write_loop)(loop, paint, writer);
  band_.inner_rim.clear();
  for (std::ptrdiff_t i = 0; options.fill.a > 0 && i < count(); ++i) {
    HARIKO_GROW(band_.inner_rim.push(loop.ribs[inner_on_left ? 0 : 3][i]));
  }
  return {};
}

Status Framer::write_band(ContourView work, const FrameOptions& options, const Framer* target,
                          MeshWriter& writer) {
  const float fringe = options.fringe / options.canvas_scale;
  const Contour outside = work[outer];
  const Contour inside = work[inner];
  const bool whole_loop = closed_ && count() > 2 && options.reveal_to - options.reveal_from >= 1;
  if (whole_loop && !options.textured && 4 * pairs_.size() <= writer.page_limit()) {
    // If the first segment misleads about the rest, the kernel finds a flipped triangle.
    const bool inner_on_left = cross(inside[1] - outside[0], inside[0] - outside[1]) > 0;
    const Loop loop = {count(),
                       inner_on_left ? inside : outside,
                       inner_on_left ? outside : inside,
                       fringe,
                       {work[ribs], work[ribs + 1], work[ribs + 2], work[ribs + 3]}};
    if (HARIKO_KERNEL(offset_loop)(loop)) {
      return write_loop(loop, inner_on_left, options, target, writer);
    }
  }
  HARIKO_GROW(band_.rungs.resize(pairs_.size()));
  for (std::ptrdiff_t i = 0; i < count(); ++i) {
    band_.rungs[i] = {{outside[i], inside[i]}, colors_of(i, options, target)};
  }
  return band_.write(closed_, options, fringe, writer);
}

[[gnu::flatten]] Status Framer::draw(const FrameOptions& options, const Framer* target, Mesh& mesh) {
  given_.prefetch(offsets);
  HARIKO_TRY(validate(options));
  HARIKO_TRY(check_reach(options, target));
  alignas(ContourView::most_lanes *
          sizeof(float)) float stack[ContourView::floats_for(work_contours, stack_pairs)];
  const ContourView work = pairs_.size() > stack_pairs ? work_.view() : ContourView(stack, pairs_.size());
  if (target == nullptr) {
    place(given_.view(), options, thickness_, work);
  } else {
    HARIKO_TRY(morph(*target, options.morph));
    place(morphed_.view(), options,
          std::max(thickness_ + (target->thickness_ - thickness_) * options.morph, 0.0F), work);
  }
  MeshWriter writer(mesh);
  HARIKO_TRY(write_band(work, options, target, writer));
  if (!band_.inner_rim.empty()) {
    HARIKO_TRY(fill_.write(band_.inner_rim, options.fill, options.texel, writer));
  }
  writer.commit();
  return {};
}

}  // namespace hariko
