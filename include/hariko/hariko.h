// hariko's C interface: the whole runtime, in C99. See docs/c.md.
//
// Rules for every call:
// - It returns HARIKO_ERROR_NONE (0) or what went wrong, and says why in `status`, which may be null.
//   A failed call leaves its objects as they were, unless its comment says otherwise.
// - A null `options`, `style`, `format`, `allocator`, `parallel` or `transform` means the default. An
//   array may be null when its count is 0. Every other pointer is needed, unless its comment says not.
// - A struct that starts with `struct_size` must first be filled by its `_defaults` function.
// - Arrays are read in place, during the call. What a call hands back is borrowed from its object, and
//   lasts until that object next changes or is asked for the same thing again.
// - One object serves one thread at a time. Separate objects share nothing.
// - 2D is x right and y up; 3D is right-handed and y up. Triangles are counter-clockwise.
//
// bindings/header reads these files to declare them in other languages, so they keep to a few forms: one
// field a line, fixed-width numbers, no struct passed by value, and a count right after its array.
#ifndef HARIKO_HARIKO_H
#define HARIKO_HARIKO_H

#include "hariko/c/core.h"
#include "hariko/c/destructible.h"
#include "hariko/c/frame.h"
#include "hariko/c/impostor.h"
#include "hariko/c/mesh.h"
#include "hariko/c/model.h"
#include "hariko/c/pen.h"
#include "hariko/c/polygon.h"
#include "hariko/c/shadow.h"
#include "hariko/c/sprite.h"
#include "hariko/c/stroke.h"
#include "hariko/c/trail.h"

#endif
