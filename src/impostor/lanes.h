// The arithmetic that the baker's kernels share. Nothing here mixes lanes, so the results do not
// depend on how many there are.
#pragma once

#include <array>
#include <cstring>
#include <utility>

#include "core/simd.h"

namespace hariko::HARIKO_ISA {

inline constexpr int lanes = static_cast<int>(Floats::size);

template <class Batch, class Lane, int... I>
inline Batch from_lanes(Lane lane, std::integer_sequence<int, I...> /*numbers*/) {
  return Batch{lane(I)...};
}

/// A batch of `lane(0)`, `lane(1)` and so on. This is faster than a hardware gather on many processors.
template <class Batch, class Lane>
inline Batch from_lanes(Lane lane) {
  return from_lanes<Batch>(lane, std::make_integer_sequence<int, lanes>());
}

template <class Batch>
inline std::array<typename Batch::value_type, lanes> to_lanes(Batch batch) {
  std::array<typename Batch::value_type, lanes> values;
  batch.store_unaligned(values.data());
  return values;
}

inline Ints lane_numbers() {
  return from_lanes<Ints>([](int lane) { return lane; });
}

inline Floats load(const float* values) {
  return Floats::load_unaligned(values);
}

inline Ints load(const std::int32_t* values) {
  return Ints::load_unaligned(values);
}

inline Ints bits_of(Floats x) {
  return xsimd::bitwise_cast<Ints>(x);
}

inline Floats from_bits(Ints x) {
  return xsimd::bitwise_cast<Floats>(x);
}

inline Ints::batch_bool_type for_ints(Floats::batch_bool_type test) {
  return xsimd::bool_cast(test);
}

inline Floats::batch_bool_type for_floats(Ints::batch_bool_type test) {
  return xsimd::bool_cast(test);
}

/// NaN becomes `low` on every instruction set, which min and max do not promise.
inline Floats clamped(Floats x, Floats low, Floats high) {
  return min(select(x > low, x, low), high);
}

inline Floats saturated(Floats x) {
  return clamped(x, Floats(0), Floats(1));
}

/// For numbers of at least 0.
inline Ints rounded(Floats x) {
  return to_int(x + 0.5F);
}

/// A point, direction or colour in each lane.
struct Floats3 {
  Floats x;
  Floats y;
  Floats z;

  friend Floats3 operator+(Floats3 a, Floats3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend Floats3 operator-(Floats3 a, Floats3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  friend Floats3 operator*(Floats3 a, Floats3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
  friend Floats3 operator*(Floats3 a, Floats s) { return {a.x * s, a.y * s, a.z * s}; }
  friend Floats dot(Floats3 a, Floats3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
  friend Floats3 cross(Floats3 a, Floats3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
  }
};

inline Floats3 spread(Vec3 v) {
  return {Floats(v.x), Floats(v.y), Floats(v.z)};
}

inline Floats3 either(Floats::batch_bool_type test, Floats3 yes, Floats3 no) {
  return {select(test, yes.x, no.x), select(test, yes.y, no.y), select(test, yes.z, no.z)};
}

/// Zero stays zero.
inline Floats3 unit(Floats3 v) {
  return v * (Floats(1) / sqrt(dot(v, v) + 1e-36F));
}

inline constexpr float full_byte = 255;

/// A pixel as one little-endian word, red lowest.
inline std::int32_t word_of(const Color* pixel) {
  std::int32_t word = 0;
  std::memcpy(&word, pixel, sizeof(word));
  return word;
}

/// From 0 to 255.
inline Floats channel(Ints pixels, int number) {
  return to_float((pixels >> (8 * number)) & 0xff);
}

inline Floats3 rgb_of(Ints pixels) {
  return {channel(pixels, 0), channel(pixels, 1), channel(pixels, 2)};
}

/// Takes channels from 0 to 255.
inline Ints pack(Floats3 rgb, Floats alpha) {
  return rounded(rgb.x) | (rounded(rgb.y) << 8) | (rounded(rgb.z) << 16) | (rounded(alpha) << 24);
}

inline void store_pixels(Ints pixels, Color* out, int count = lanes) {
  std::memcpy(static_cast<void*>(out), to_lanes(pixels).data(), count * sizeof(Color));
}

/// From a code of 0 to 255. This polynomial and the next are minimax fits, within 0.06 of a code.
inline Floats srgb_to_linear(Floats code) {
  const Floats c = code * (1 / full_byte);
  const Floats curve =
      (((c * -0.1168088F + 0.526562209F) * c + 0.560332208F) * c + 0.0284138497F) * c + 0.00104569736F;
  return select(c < 0.04045F, c * (1 / 12.92F), curve);
}

inline Floats linear_to_srgb(Floats linear) {
  const Floats t = sqrt(sqrt(linear));
  const Floats curve = ((t * -34.8959013F + 242.920174F) * t + 65.2181151F) * t - 18.2969077F;
  return select(linear < 0.0031308F, linear * (12.92F * full_byte), curve);
}

inline Floats3 srgb_to_linear(Floats3 codes) {
  return {srgb_to_linear(codes.x), srgb_to_linear(codes.y), srgb_to_linear(codes.z)};
}

inline Floats3 linear_to_srgb(Floats3 linear) {
  return {linear_to_srgb(linear.x), linear_to_srgb(linear.y), linear_to_srgb(linear.z)};
}

}  // namespace hariko::HARIKO_ISA
