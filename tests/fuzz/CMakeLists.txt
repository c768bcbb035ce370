add_library(fuzz_targets STATIC choices.cpp edits.cpp files.cpp forgery.cpp strokes.cpp)
hariko_defaults(fuzz_targets)
target_include_directories(fuzz_targets PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(fuzz_targets PUBLIC hariko_runtime hariko_scene)
target_compile_options(fuzz_targets PRIVATE -O1)

add_executable(fuzzer EXCLUDE_FROM_ALL fuzzer.cpp)
hariko_defaults(fuzzer)
target_link_libraries(fuzzer PRIVATE fuzz_targets)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)

hariko_test(fuzz LINK fuzz_targets SOURCES replay_test.cpp)
