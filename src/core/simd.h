// The start of a SIMD kernel's source, which `hariko_simd_kernel` compiles once per instruction set.
//
// Put the whole kernel in `namespace hariko::HARIKO_ISA`. An inline function from outside it is
// compiled with AVX2 too, and the linker may keep that copy for everyone: the `baseline_cpu` tests
// run under an emulated first-generation x86-64 to catch this.
#pragma once

// Emscripten 3.1 converts to integers one lane at a time, and takes a minimum or a choice in two steps.
// Its interleaves lose their unused lanes to the optimiser, and V8 then takes them for slow byte shuffles.
#if defined(__EMSCRIPTEN__) && defined(__SSE4_1__)
#include <smmintrin.h>
#define _mm_unpacklo_ps(a, b) __m128(wasm_i32x4_shuffle(v128_t(a), v128_t(b), 0, 4, 1, 5))
#define _mm_unpackhi_ps(a, b) __m128(wasm_i32x4_shuffle(v128_t(a), v128_t(b), 2, 6, 3, 7))
#define _mm_blendv_ps(a, b, mask) __m128(wasm_v128_bitselect(v128_t(b), v128_t(a), v128_t(mask)))
#define _mm_cvttps_epi32(x) wasm_i32x4_trunc_sat_f32x4(v128_t(x))
#define _mm_min_ps(a, b) __m128(wasm_f32x4_pmin(v128_t(b), v128_t(a)))
#define _mm_max_ps(a, b) __m128(wasm_f32x4_pmax(v128_t(b), v128_t(a)))
#endif

#include <cstdint>
#include <xsimd/xsimd.hpp>

#include "core/cpu.h"
#include "core/runtime.h"

#ifndef HARIKO_ISA
#define HARIKO_ISA baseline
#endif

#if XSIMD_WITH_NEON64
// On Arm, xsimd 8 only estimates quotients and roots, and its min and max order zeros of either sign.
// These give what x86-64 gives.
namespace xsimd {

template <>
inline batch<float, neon64>& batch<float, neon64>::operator/=(const batch& divisor) noexcept {
  return *this = vdivq_f32(*this, divisor);
}

template <>
inline batch<float, neon64> sqrt(const batch<float, neon64>& x) noexcept {
  return vsqrtq_f32(x);
}

template <>
inline batch<float, neon64> min(const batch<float, neon64>& a, const batch<float, neon64>& b) noexcept {
  return select(a < b, a, b);
}

template <>
inline batch<float, neon64> max(const batch<float, neon64>& a, const batch<float, neon64>& b) noexcept {
  return select(a > b, a, b);
}

}  // namespace xsimd
#endif

namespace hariko::HARIKO_ISA {

using Floats = xsimd::batch<float>;
using Ints = xsimd::batch<std::int32_t>;

}  // namespace hariko::HARIKO_ISA
