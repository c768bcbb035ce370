hariko_bench(bindings SOURCES bindings_bench.cpp c_cases.cpp cpp_cases.cpp worker.cpp LINK hariko::shared)
