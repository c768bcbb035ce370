set(root ${PROJECT_SOURCE_DIR}/shaders)
file(GLOB_RECURSE shaders CONFIGURE_DEPENDS RELATIVE ${root} ${root}/*.glsl ${root}/*.hlsl)
list(JOIN shaders "|" names)
list(TRANSFORM shaders PREPEND ${root}/)
set(table ${CMAKE_CURRENT_BINARY_DIR}/shader_table.inc)
add_custom_command(OUTPUT ${table}
  COMMAND ${CMAKE_COMMAND} -DROOT=${root} -DFILES=${names} -DOUTPUT=${table} -P ${CMAKE_CURRENT_SOURCE_DIR}/embed_shaders.cmake
  DEPENDS ${shaders} embed_shaders.cmake
  VERBATIM)

hariko_module(material SOURCES
  catalogue.cpp
  compose.cpp
  effect.cpp
  linear_color.cpp
  material.cpp
  shader_source.cpp
  shaderlab.cpp
  ${table}
  USES
  core
  io
  model
)
target_include_directories(hariko_material PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
# Shading functions share one signature a stage, so some leave arguments unused.
target_include_directories(hariko_material SYSTEM PUBLIC ${root})
target_link_libraries(hariko_material PUBLIC glm::glm)
