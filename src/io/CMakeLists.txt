hariko_module(io SOURCES
  assimp_reader.cpp
  color_text.cpp
  dds.cpp
  file.cpp
  flat_mesh.cpp
  frame_file.cpp
  glb.cpp
  gltf_data.cpp
  gltf_draco.cpp
  gltf_materials.cpp
  gltf_meshes.cpp
  gltf_reader.cpp
  gltf_writer.cpp
  image_file.cpp
  impostor_files.cpp
  json.cpp
  mesh_export.cpp
  model_file.cpp
  model_sources.cpp
  obj_files.cpp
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
pkg_check_modules(HARIKO_IMAGE_CODECS REQUIRED IMPORTED_TARGET stb libwebp libdeflate)
target_link_libraries(hariko_io PUBLIC fmt::fmt nlohmann_json::nlohmann_json PRIVATE PkgConfig::HARIKO_IMAGE_CODECS)

pkg_check_modules(HARIKO_MODEL_CODECS REQUIRED IMPORTED_TARGET assimp draco)
find_package(meshoptimizer REQUIRED)
find_library(HARIKO_BASE64 b64 REQUIRED)
target_link_libraries(hariko_io PRIVATE PkgConfig::HARIKO_MODEL_CODECS meshoptimizer::meshoptimizer ${HARIKO_BASE64})
if(NOT MSVC)
  # These only copy fields, and optimising them is a good part of the whole build.
  set_source_files_properties(assimp_reader.cpp gltf_materials.cpp gltf_reader.cpp gltf_writer.cpp model_sources.cpp
                              PROPERTIES COMPILE_OPTIONS -Og)
endif()
