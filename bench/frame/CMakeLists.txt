pkg_check_modules(HARIKO_IMGUI REQUIRED IMPORTED_TARGET imgui)
hariko_bench(frame SOURCES frame_bench.cpp LINK PkgConfig::HARIKO_IMGUI)
