# `./dev platforms` runs these, after it has made the packages and the cross builds.
add_executable(test_platforms EXCLUDE_FROM_ALL consumer_test.cpp cross_test.cpp package_test.cpp)
hariko_defaults(test_platforms)
target_link_libraries(test_platforms PRIVATE test_support)
target_compile_options(test_platforms PRIVATE -Og)
target_compile_definitions(test_platforms PRIVATE HARIKO_SOURCE="${PROJECT_SOURCE_DIR}"
                           HARIKO_BUILD="${PROJECT_BINARY_DIR}" HARIKO_VERSION="${PROJECT_VERSION}")
set_target_properties(test_platforms PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
