hariko_module(frame RUNTIME SOURCES
  band.cpp
  fill.cpp
  frame.cpp
  framer.cpp
  makers.cpp
  USES
  core
  polygon
)
hariko_simd_kernel(frame kernel.cpp)
