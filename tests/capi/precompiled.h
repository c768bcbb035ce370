// What most of the runtime's sources include, and takes most of their time to compile.
#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <numeric>
#include <optional>
#include <span>
#include <xsimd/xsimd.hpp>
