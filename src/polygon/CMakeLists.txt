hariko_module(polygon RUNTIME SOURCES
  fringe.cpp
  USES
  core
)
