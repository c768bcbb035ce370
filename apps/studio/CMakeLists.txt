find_package(glfw3 REQUIRED GLOBAL)
find_package(box2d REQUIRED GLOBAL)
# Its library holds the GLFW and OpenGL back ends too.
pkg_check_modules(HARIKO_IMGUI REQUIRED IMPORTED_TARGET GLOBAL imgui)
find_file(HARIKO_REGULAR_FONT Inter-Regular.otf PATH_SUFFIXES share/fonts/opentype/inter share/fonts/inter REQUIRED)
find_file(HARIKO_BOLD_FONT Inter-SemiBold.otf PATH_SUFFIXES share/fonts/opentype/inter share/fonts/inter REQUIRED)
find_file(HARIKO_ICON_FONT fontawesome-webfont.ttf PATH_SUFFIXES share/fonts/truetype/font-awesome REQUIRED)
find_file(HARIKO_CJK_FONT DroidSansFallbackFull.ttf PATH_SUFFIXES share/fonts/truetype/droid REQUIRED)

add_library(hariko_window STATIC window.cpp)
hariko_defaults(hariko_window)
target_include_directories(hariko_window PUBLIC ${PROJECT_SOURCE_DIR}/apps)
target_compile_definitions(hariko_window PUBLIC GLFW_INCLUDE_NONE)
target_link_libraries(hariko_window PUBLIC glfw)

add_library(hariko_studio STATIC
  bake.cpp
  bars.cpp
  brush_panel.cpp
  cut_file.cpp
  cut_screen.cpp
  cut_world.cpp
  drawing.cpp
  drawing_file.cpp
  file_dialog.cpp
  forest.cpp
  frame_handles.cpp
  frame_screen.cpp
  frame_state.cpp
  impostor_screen.cpp
  input_queue.cpp
  material_panel.cpp
  material_screen.cpp
  orbit.cpp
  pan_zoom.cpp
  pen_screen.cpp
  questions.cpp
  screen_kinds.cpp
  studio.cpp
  studio_command.cpp
  theme.cpp
  tight_mesh.cpp
  viewport.cpp
  widgets.cpp
)
hariko_defaults(hariko_studio)
target_link_libraries(hariko_studio PUBLIC hariko_cli hariko_window PkgConfig::HARIKO_IMGUI PRIVATE box2d::box2d)
# The work is in the libraries, and optimising panels fully would double their build.
target_compile_options(hariko_studio PRIVATE -Og)
set_source_files_properties(theme.cpp PROPERTIES COMPILE_DEFINITIONS
  "HARIKO_REGULAR_FONT=\"${HARIKO_REGULAR_FONT}\";HARIKO_BOLD_FONT=\"${HARIKO_BOLD_FONT}\";HARIKO_ICON_FONT=\"${HARIKO_ICON_FONT}\";HARIKO_CJK_FONT=\"${HARIKO_CJK_FONT}\"")

target_link_libraries(hariko PRIVATE hariko_studio)
target_compile_definitions(hariko PRIVATE HARIKO_STUDIO)
