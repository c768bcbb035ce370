pkg_check_modules(GEOS REQUIRED IMPORTED_TARGET GLOBAL geos)
add_library(geos_oracle STATIC geos.cpp tiling.cpp)
hariko_defaults(geos_oracle)
target_link_libraries(geos_oracle PUBLIC test_support PRIVATE PkgConfig::GEOS)

hariko_test(polygon LINK geos_oracle SOURCES
  boolean_test.cpp
  public_data_test.cpp
  reshape_test.cpp
)
