find_package(CLI11 REQUIRED)

# A library, so that tests and benchmarks can use the sample art and the thread pool.
add_library(hariko_cli STATIC
  command_line.cpp
  compare_command.cpp
  comparison.cpp
  cut_command.cpp
  depfile.cpp
  frame_command.cpp
  impostor_command.cpp
  left_out.cpp
  material_command.cpp
  mesh_output.cpp
  picture_output.cpp
  polygon_command.cpp
  progress_bar.cpp
  shadow_command.cpp
  software_impostor.cpp
  stroke_command.cpp
  thread_pool.cpp
  trace_command.cpp
)
hariko_defaults(hariko_cli)
target_include_directories(hariko_cli PUBLIC ${PROJECT_SOURCE_DIR}/apps ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(hariko_cli PUBLIC hariko_runtime hariko_scene glm::glm Threads::Threads PRIVATE CLI11::CLI11)
if(HARIKO_WITH_GL)
  target_sources(hariko_cli PRIVATE
    demo/brush_art.cpp
    demo/contact_sheet.cpp
    demo/cut_exhibit.cpp
    demo/demo.cpp
    demo/frame_exhibit.cpp
    demo/impostor_exhibit.cpp
    demo/lettering.cpp
    demo/mahjong.cpp
    demo/mahjong_faces.cpp
    demo/material_exhibit.cpp
    demo/paint.cpp
    demo/shadow_exhibit.cpp
    demo/space_art.cpp
    demo/sprite_exhibit.cpp
    demo/stroke_exhibit.cpp
    demo/toadstool.cpp
    demo/tree.cpp
    gallery/gallery_command.cpp
    gallery/props.cpp
    gallery/samples.cpp
    render_command.cpp
  )
  target_link_libraries(hariko_cli PUBLIC hariko_gl)
endif()
set_source_files_properties(command_line.cpp PROPERTIES
  COMPILE_DEFINITIONS HARIKO_VERSION="${PROJECT_VERSION}"
  # Nothing in the argument parser is hot, and optimising it fully is a tenth of the whole build. At
  # -O0, its slow copies of the string functions would be linked in for everyone.
  COMPILE_OPTIONS $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O1>)

add_executable(hariko main.cpp)
hariko_defaults(hariko)
target_link_libraries(hariko PRIVATE hariko_cli)
set_target_properties(hariko PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(MINGW)
  enable_language(RC)
  target_sources(hariko PRIVATE windows/hariko.rc)
elseif(MSVC)
  target_sources(hariko PRIVATE windows/hariko.manifest)
endif()
