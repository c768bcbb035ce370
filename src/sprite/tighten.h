// Draws an outline in towards its pixels, without changing how many vertices it has.
#pragma once

#include "sprite/mask.h"

namespace hariko::sprite {

/// Replaces `out`. Each edge is shifted and turned, with its ends sliding along its neighbours, for as
/// long as that saves area and sweeps over no pixel of the mask. The rings may come to cross.
Status tighten(exact::Region region, const Mask& mask, Buffer<exact::Edge>& out);

}  // namespace hariko::sprite
