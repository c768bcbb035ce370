// A 2D mesh as JSON, binary glTF or OBJ. docs/formats.md describes each.
#pragma once

#include <string_view>

#include "io/file.h"
#include "io/flat_mesh.h"

namespace hariko::io {

/// `more_fields` is JSON text such as `"islands": []`, or empty.
Bytes mesh_json(const FlatMesh& mesh, std::string_view more_fields = {});

/// An unlit, blended mesh in the plane z = 0, with its texture embedded.
Bytes mesh_glb(const FlatMesh& mesh);

/// Positions and UVs only: OBJ has no vertex alpha.
Bytes mesh_obj(const FlatMesh& mesh);

}  // namespace hariko::io
