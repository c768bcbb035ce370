// The start of a SIMD kernel's source, which `hariko_simd_kernel` compiles once per instruction set.
//
// Put the whole kernel in `namespace hariko::HARIKO_ISA`. An inline function from outside it is
// compiled with AVX2 too, and the linker may keep that copy for everyone: the `baseline_cpu` tests
// run under an emulated first-generation x86-64 to catch this.
#pragma once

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
