# For cross builds, as CMAKE_PROJECT_INCLUDE. glm and xsimd are only headers, so the host's copies
# serve, but its C library must not hide the target's.
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE BOTH)
file(GLOB host_libraries /usr/lib/*-linux-gnu/cmake)
list(APPEND CMAKE_PREFIX_PATH /usr ${host_libraries})
list(APPEND CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES /usr/include)
add_compile_options(-idirafter /usr/include)
