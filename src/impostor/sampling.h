// Projection and texture filtering, for the kernels.
#pragma once

#include "impostor/lanes.h"
#include "impostor/shot.h"

namespace hariko::HARIKO_ISA {

/// From the subject's unit ball to the film: x right and y down, with samples at multiples of
/// `sample_spacing`, and z from 0 at the back to 1 at the front.
class Projection {
 public:
  Projection(const impostor::Shot& shot, float sample_spacing)
      : right_(spread(shot.view.right * (static_cast<float>(shot.film.size) * sample_spacing))),
        down_(spread(shot.view.up * (static_cast<float>(-shot.film.size) * sample_spacing))),
        near_(spread(shot.view.to_eye * 0.5F)),
        middle_((static_cast<float>(shot.film.size) - 0.5F) * sample_spacing) {}

  Floats x(Floats3 point) const { return dot(point, right_) + middle_; }
  Floats y(Floats3 point) const { return dot(point, down_) + middle_; }
  Floats z(Floats3 point) const { return dot(point, near_) + 0.5F; }
  Floats3 offset(Floats3 step) const { return {dot(step, right_), dot(step, down_), dot(step, near_)}; }

 private:
  Floats3 right_;
  Floats3 down_;
  Floats3 near_;
  Floats middle_;
};

struct Floats2 {
  Floats u;
  Floats v;
};

/// The mip level whose texels are between one half of an area and the whole, along a side.
/// `texels` is how many of the first level's that area covers.
inline Ints mip_level(Floats texels, const impostor::Pyramid& pyramid) {
  constexpr int mantissa_bits = 23;
  constexpr int exponent_bias = 127;
  const Ints exponent = ((bits_of(texels) >> mantissa_bits) & 0xff) - exponent_bias;
  return min(max(exponent >> 1, Ints(0)), Ints(pyramid.level_count - 1));
}

/// A mip level for each lane.
struct Levels {
  std::array<const Color*, lanes> pixels;
  Floats width;
  Floats height;
  Ints stride;

  explicit Levels(const ImageView& level)
      : width(static_cast<float>(level.width)),
        height(static_cast<float>(level.height)),
        stride(static_cast<std::int32_t>(level.stride)) {
    pixels.fill(level.pixels);
  }

  Levels(const impostor::Pyramid& pyramid, Ints numbers) {
    const auto chosen = to_lanes(numbers);
    for (int lane = 0; lane < lanes; ++lane) {
      pixels[lane] = pyramid.levels[chosen[lane]].pixels;
    }
    // A level's side is the first's times 2 to the minus n, rounded down.
    const ImageView& first = pyramid.levels[0];
    const Floats shrink = from_bits(bits_of(Floats(1)) - (numbers << 23));
    width = max(floor(shrink * static_cast<float>(first.width)), Floats(1));
    height = max(floor(shrink * static_cast<float>(first.height)), Floats(1));
    stride = select(numbers == 0, Ints(static_cast<std::int32_t>(first.stride)), to_int(width));
  }

  Ints fetch(Ints offsets) const {
    const auto at = to_lanes(offsets);
    return from_lanes<Ints>([&](int lane) { return word_of(pixels[lane] + at[lane]); });
  }
};

inline Floats2 transformed(const ModelTexture& use, Floats2 uv) {
  const Affine& map = use.uv_transform;
  const auto row = [&](double u, double v, double offset) {
    return uv.u * static_cast<float>(u) + uv.v * static_cast<float>(v) + static_cast<float>(offset);
  };
  return {row(map.x_axis.x, map.y_axis.x, map.offset.x), row(map.x_axis.y, map.y_axis.y, map.offset.y)};
}

/// Into [0, 1], whatever comes in.
inline Floats wrapped(Floats t, TextureWrap wrap) {
  if (wrap == TextureWrap::repeat) {
    t -= floor(t);
  } else if (wrap == TextureWrap::mirror) {
    t = Floats(1) - abs(t - floor(t * 0.5F) * 2.0F - 1.0F);
  }
  return saturated(t);
}

inline Ints nearest_texels(const Levels& levels, const ModelTexture& use, Floats2 uv) {
  const Ints x = to_int(min(wrapped(uv.u, use.wrap_u) * levels.width, levels.width - 1.0F));
  const Ints y = to_int(min(wrapped(uv.v, use.wrap_v) * levels.height, levels.height - 1.0F));
  return levels.fetch(y * levels.stride + x);
}

/// The two texels either side of a coordinate, and the weight of the second.
struct Neighbours {
  Ints first;
  Ints second;
  Floats weight;

  Neighbours(Floats t, Floats size, TextureWrap wrap, Floats::batch_bool_type snap) {
    const Floats place = wrapped(t, wrap) * size - 0.5F;
    const Floats before = floor(place);
    const Floats last = size - 1.0F;
    const bool repeats = wrap == TextureWrap::repeat;
    first = to_int(select(before < 0.0F, repeats ? last : Floats(0), before));
    second = to_int(select(before >= last, repeats ? Floats(0) : last, before + 1.0F));
    weight = select(snap, floor(place - before + 0.5F), place - before);
  }
};

/// The four texels of a bilinear lookup.
struct Footprint {
  std::array<Ints, 4> texels;
  std::array<Floats, 4> weights;

  /// Lanes with `snap` take the nearest texel alone.
  Footprint(const Levels& levels, const ModelTexture& use, Floats2 uv, Floats::batch_bool_type snap) {
    const Neighbours x(uv.u, levels.width, use.wrap_u, snap);
    const Neighbours y(uv.v, levels.height, use.wrap_v, snap);
    const Ints top = y.first * levels.stride;
    const Ints bottom = y.second * levels.stride;
    texels = {levels.fetch(top + x.first), levels.fetch(top + x.second), levels.fetch(bottom + x.first),
              levels.fetch(bottom + x.second)};
    const Floats left = Floats(1) - x.weight;
    const Floats upper = Floats(1) - y.weight;
    weights = {left * upper, x.weight * upper, left * y.weight, x.weight * y.weight};
  }

  /// From 0 to 1.
  Floats value(int number) const {
    Floats sum(0);
    for (int i = 0; i < 4; ++i) {
      sum += channel(texels[i], number) * weights[i];
    }
    return sum * (1 / full_byte);
  }

  /// Linear. The squares of the codes are mixed: nearly linear light, for a quarter of the decoding.
  Floats3 color(bool weigh_by_alpha) const {
    constexpr float unseen_weight = 1.0F / 1024;
    Floats3 squares = spread({});
    Floats total(0);
    for (int i = 0; i < 4; ++i) {
      const Floats weight =
          weigh_by_alpha ? weights[i] * (channel(texels[i], 3) + unseen_weight) : weights[i];
      const Floats3 codes = rgb_of(texels[i]);
      squares = squares + codes * codes * weight;
      total += weight;
    }
    if (weigh_by_alpha) {
      squares = squares * (Floats(1) / total);
    }
    return srgb_to_linear(Floats3{sqrt(squares.x), sqrt(squares.y), sqrt(squares.z)});
  }
};

}  // namespace hariko::HARIKO_ISA
