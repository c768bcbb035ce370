// The art of the impostor demo. Both models stand on the origin, in metres.
#pragma once

#include "io/model_file.h"

namespace hariko::demo {

/// A broad-leaved tree about 7 m tall, with alpha-masked foliage.
io::OwnedModel leafy_tree();

/// A skinned toadstool about 1.5 m tall that faces +z, with the looping clip "walk".
io::OwnedModel toadstool();

/// Grass, with a sandy road up its middle twentieth.
io::Image meadow();

}  // namespace hariko::demo
