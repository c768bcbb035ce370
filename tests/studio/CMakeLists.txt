if(NOT HARIKO_STUDIO)
  return()
endif()
pkg_check_modules(HARIKO_XTEST REQUIRED IMPORTED_TARGET x11 xtst)

hariko_test(studio LINK geos_oracle hariko_studio squid_rules PkgConfig::HARIKO_XTEST SOURCES
  cut_world_test.cpp
  desktop.cpp
  squid_test.cpp
  window_test.cpp
)
target_compile_definitions(test_studio PRIVATE HARIKO_SQUID="$<TARGET_FILE:squid>")
add_dependencies(test_studio squid)
