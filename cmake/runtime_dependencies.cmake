# The runtime's two header-only dependencies: from the system, else from a pinned download.
include(FetchContent)
FetchContent_Declare(glm
  GIT_REPOSITORY https://github.com/g-truc/glm.git GIT_TAG 0.9.9.8 GIT_SHALLOW ON SYSTEM FIND_PACKAGE_ARGS)
FetchContent_Declare(xsimd
  GIT_REPOSITORY https://github.com/xtensor-stack/xsimd.git GIT_TAG 8.1.0 GIT_SHALLOW ON SYSTEM FIND_PACKAGE_ARGS)
FetchContent_MakeAvailable(glm xsimd)
if(NOT TARGET glm::glm)
  add_library(glm::glm ALIAS glm)
endif()
