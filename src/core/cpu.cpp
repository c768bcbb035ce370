#include "core/cpu.h"

#if defined(_M_X64) && !defined(__clang__)
#include <xsimd/xsimd.hpp>
#endif

namespace hariko {

bool cpu_has_avx2() {
#if defined(__x86_64__)
  // Unlike xsimd 8's query, this also asks whether the system saves the wide registers.
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
#elif defined(_M_X64)
  return xsimd::available_architectures().avx2;
#else
  return false;
#endif
}

}  // namespace hariko
