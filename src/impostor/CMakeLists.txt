hariko_module(impostor RUNTIME SOURCES
  assembler.cpp
  atlas.cpp
  baker.cpp
  framing.cpp
  photographer.cpp
  plan.cpp
  pyramid.cpp
  views.cpp
  USES
  core
  model
)
target_include_directories(hariko_impostor PRIVATE ${PROJECT_SOURCE_DIR}/shaders)
hariko_simd_kernel(impostor halve_kernel.cpp)
hariko_simd_kernel(impostor raster_kernel.cpp)
hariko_simd_kernel(impostor shade_kernel.cpp)
