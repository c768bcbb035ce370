hariko_module(stroke RUNTIME SOURCES
  blend_once.cpp
  blend_once_output.cpp
  box_tree.cpp
  convex_piece.cpp
  joins.cpp
  knot_extent.cpp
  knot_mesh.cpp
  knot_outline.cpp
  knots.cpp
  live_stroke.cpp
  nib.cpp
  pen_filter.cpp
  ribbon.cpp
  shaper.cpp
  stroker.cpp
  trail.cpp
  USES
  core
  polygon
)
hariko_simd_kernel(stroke kernel.cpp)
hariko_simd_kernel(stroke crossing_kernel.cpp)
hariko_simd_kernel(stroke gather_kernel.cpp)
