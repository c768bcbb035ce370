// Evaluates animation channels, as in appendix C of the glTF 2.0 specification.
#pragma once

#include <span>

#include "hariko/model.h"

namespace hariko {

/// How many numbers the channel's property has on `node`.
std::size_t property_width(Animated property, const ModelNode& node);

/// Writes a valid channel's value at `seconds`. A rotation may not be of unit length.
void evaluate(const ModelChannel& channel, float seconds, std::span<float> value);

}  // namespace hariko
