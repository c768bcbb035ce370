// The start of a SIMD kernel's source, which `hariko_simd_kernel` compiles once per instruction set.
//
// Put the whole kernel in `namespace hariko::HARIKO_ISA`. An inline function from outside it is
// compiled with AVX2 too, and the linker may keep that copy for everyone: the `baseline_cpu` tests
// run under an emulated first-generation x86-64 to catch this.
#pragma once

// Emscripten 3.1 converts to integers one lane at a time, and takes a minimum in two steps.
#if defined(__EMSCRIPTEN__) && defined(__SSE2__)
#include <emmintrin.h>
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

namespace hariko::HARIKO_ISA {

using Floats = xsimd::batch<float>;
using Ints = xsimd::batch<std::int32_t>;

}  // namespace hariko::HARIKO_ISA
