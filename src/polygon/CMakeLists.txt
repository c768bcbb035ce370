hariko_module(polygon RUNTIME SOURCES
  fringe.cpp
  ribs.cpp
  USES
  core
)
