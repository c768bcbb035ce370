hariko_module(shadow RUNTIME SOURCES
  clipping.cpp
  projection.cpp
  shadow_shape.cpp
  USES
  core
  polygon
)
