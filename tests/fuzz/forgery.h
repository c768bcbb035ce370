// Makes saves that the library would never write, and that changed bytes alone would seldom hit upon.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "fuzz/choices.h"

namespace hariko::fuzz {

/// Changes the rings in a save's cells. Gives nothing if loading refuses the result.
std::vector<std::byte> forged(std::span<const std::byte> saved, Choices& choose);

}  // namespace hariko::fuzz
