hariko_module(frame RUNTIME SOURCES
  band.cpp
  colors.cpp
  fill.cpp
  frame.cpp
  framer.cpp
  inset.cpp
  layout.cpp
  link.cpp
  makers.cpp
  mender.cpp
  reveal.cpp
  USES
  core
  polygon
)
hariko_simd_kernel(frame kernel.cpp)
