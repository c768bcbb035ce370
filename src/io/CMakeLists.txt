hariko_module(io SOURCES
  codings.cpp
  color_text.cpp
  dds.cpp
  file.cpp
  flat_mesh.cpp
  frame_file.cpp
  glb.cpp
  gltf_data.cpp
  gltf_materials.cpp
  gltf_meshes.cpp
  gltf_reader.cpp
  gltf_writer.cpp
  image_file.cpp
  impostor_files.cpp
  impostor_folder.cpp
  json.cpp
  left_out.cpp
  mesh_export.cpp
  model_file.cpp
  model_sources.cpp
  output_files.cpp
  point_file.cpp
  shape_file.cpp
  USES
  core
  destructible
  frame
  impostor
  model
  stroke
)
target_link_libraries(hariko_io PUBLIC nlohmann_json::nlohmann_json)
if(CMAKE_CROSSCOMPILING)
  # Only the host's headers are to be had, and fmt's header-only mode would double the build.
  set(fmt_source ${CMAKE_CURRENT_BINARY_DIR}/fmt.cpp)
  file(CONFIGURE OUTPUT ${fmt_source} CONTENT [[
#include <fmt/format-inl.h>
template char fmt::detail::decimal_point_impl<char>(locale_ref);
template fmt::detail::thousands_sep_result<char> fmt::detail::thousands_sep_impl<char>(locale_ref);
]])
  # Its templates are wanted by other files, so none may be inlined away.
  set_source_files_properties(${fmt_source} PROPERTIES COMPILE_OPTIONS -fno-inline)
  target_sources(hariko_io PRIVATE ${fmt_source})
else()
  target_link_libraries(hariko_io PUBLIC fmt::fmt)
endif()
foreach(library IN ITEMS ASSIMP DRACO GL LIBDEFLATE MESHOPT WEBP)
  target_compile_definitions(hariko_io PUBLIC HARIKO_WITH_${library}=$<BOOL:${HARIKO_WITH_${library}}>)
endforeach()

# use_package(PKG_CONFIG_NAME [file...])
function(use_package name)
  pkg_check_modules(HARIKO_${name} REQUIRED IMPORTED_TARGET ${name})
  target_link_libraries(hariko_io PRIVATE PkgConfig::HARIKO_${name})
  target_sources(hariko_io PRIVATE ${ARGN})
endfunction()

if(WIN32)
  target_link_libraries(hariko_io PRIVATE crypt32)
  # Its packages of stb are only the headers.
  find_path(HARIKO_STB stb_image.h PATH_SUFFIXES stb REQUIRED)
  target_include_directories(hariko_io SYSTEM PRIVATE ${HARIKO_STB})
  set(stb ${CMAKE_CURRENT_BINARY_DIR}/stb.cpp)
  file(CONFIGURE OUTPUT ${stb} CONTENT "#include <string.h>\n#include <stb_dxt.h>\n#include <stb_image.h>\n")
  set_source_files_properties(${stb} PROPERTIES COMPILE_DEFINITIONS "STB_DXT_IMPLEMENTATION;STB_IMAGE_IMPLEMENTATION")
  target_sources(hariko_io PRIVATE ${stb})
else()
  find_library(HARIKO_BASE64 b64 REQUIRED)
  target_link_libraries(hariko_io PRIVATE ${HARIKO_BASE64})
  use_package(stb)
endif()
if(HARIKO_WITH_ASSIMP)
  use_package(assimp assimp_reader.cpp obj_files.cpp)
endif()
if(HARIKO_WITH_DRACO)
  use_package(draco gltf_draco.cpp)
endif()
if(HARIKO_WITH_LIBDEFLATE)
  use_package(libdeflate)
else()
  find_package(ZLIB REQUIRED)
  target_link_libraries(hariko_io PRIVATE ZLIB::ZLIB)
endif()
if(HARIKO_WITH_MESHOPT)
  find_package(meshoptimizer REQUIRED)
  target_link_libraries(hariko_io PRIVATE meshoptimizer::meshoptimizer)
  target_sources(hariko_io PRIVATE gltf_meshopt.cpp)
endif()
if(HARIKO_WITH_WEBP)
  use_package(libwebp webp.cpp)
endif()

if(NOT MSVC)
  # These only copy fields, and optimising them is a good part of the whole build.
  set_source_files_properties(assimp_reader.cpp gltf_materials.cpp gltf_reader.cpp gltf_writer.cpp model_sources.cpp
                              PROPERTIES COMPILE_OPTIONS -Og)
endif()
