hariko_module(io SOURCES
  color_text.cpp
  file.cpp
  flat_mesh.cpp
  glb.cpp
  image_file.cpp
  json.cpp
  mesh_export.cpp
  output_files.cpp
  USES
  core
)
pkg_check_modules(HARIKO_IMAGE_CODECS REQUIRED IMPORTED_TARGET stb libwebp libdeflate)
target_link_libraries(hariko_io PUBLIC fmt::fmt nlohmann_json::nlohmann_json PRIVATE PkgConfig::HARIKO_IMAGE_CODECS)
