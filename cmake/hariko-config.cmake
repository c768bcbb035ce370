# hariko::runtime is the C++ interface; hariko::static and hariko::shared are the C one.
include(${CMAKE_CURRENT_LIST_DIR}/hariko-targets.cmake)
if(NOT TARGET hariko::runtime)
  add_library(hariko::runtime INTERFACE IMPORTED)
  target_link_libraries(hariko::runtime INTERFACE hariko::static)
  target_compile_features(hariko::runtime INTERFACE cxx_std_20)
endif()
