pkg_check_modules(CLIPPER REQUIRED IMPORTED_TARGET GLOBAL polyclipping)
hariko_bench(cut SOURCES cut_bench.cpp LINK cut_workloads PkgConfig::CLIPPER)
