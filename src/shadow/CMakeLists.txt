hariko_module(shadow RUNTIME SOURCES
  projection.cpp
  USES
  core
)
