hariko_bench(scale SOURCES cutting.cpp drawing.cpp files.cpp scale_bench.cpp LINK cut_workloads)
target_compile_definitions(bench_scale PRIVATE HARIKO_PROGRAM="$<TARGET_FILE:hariko>")
target_compile_options(bench_scale PRIVATE -O1)
add_dependencies(bench_scale hariko)
