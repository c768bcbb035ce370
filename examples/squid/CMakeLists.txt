# The rules need only the runtime.
add_library(squid_rules STATIC game.cpp)
hariko_defaults(squid_rules)
target_include_directories(squid_rules INTERFACE ${PROJECT_SOURCE_DIR}/examples)
target_link_libraries(squid_rules PUBLIC hariko::runtime)

# The window, the renderer and the sample art stand in for an engine.
add_executable(squid input_log.cpp main.cpp picture.cpp)
hariko_defaults(squid)
target_link_libraries(squid PRIVATE squid_rules hariko_window hariko_cli)
set_target_properties(squid PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
