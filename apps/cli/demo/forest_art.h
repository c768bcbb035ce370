// The models of the impostor demo. Both stand on the origin, in metres.
#pragma once

#include "io/model_file.h"

namespace hariko::demo {

/// A broad-leaved tree about 7 m tall, with alpha-masked foliage.
io::OwnedModel leafy_tree();

/// A skinned toadstool about 1.5 m tall that faces +z, with the looping clip "walk".
io::OwnedModel toadstool();

}  // namespace hariko::demo
