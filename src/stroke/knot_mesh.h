// The triangles of a knot's outline: a fringe round it, and a strip through it.
#pragma once

#include "core/mesh_writer.h"
#include "stroke/knot_outline.h"

namespace hariko::stroke {

/// `written` turns false, with a part written, for an outline that crosses itself or
/// is too large for the smallest page.
Status write_outline(const KnotOutline& outline, Color color, float fringe, MeshWriter& writer,
                     bool& written);

}  // namespace hariko::stroke
