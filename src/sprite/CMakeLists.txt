hariko_module(sprite RUNTIME SOURCES
  bridges.cpp
  cover.cpp
  mask.cpp
  reducer.cpp
  sprite.cpp
  tighten.cpp
  USES
  core
  polygon
)
