hariko_module(gl SOURCES
  context.cpp
  crowd_painter.cpp
  display.cpp
  flat_painter.cpp
  mesh.cpp
  painter.cpp
  picture.cpp
  program.cpp
  renderer.cpp
  shadow_pass.cpp
  target.cpp
  texture.cpp
  view.cpp
  USES
  core
  impostor
  io
  material
  scene
  shadow
)
pkg_check_modules(HARIKO_EPOXY REQUIRED IMPORTED_TARGET epoxy)
target_link_libraries(hariko_gl PUBLIC PkgConfig::HARIKO_EPOXY PRIVATE ${CMAKE_DL_LIBS})
