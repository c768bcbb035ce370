hariko_bench(polygon SOURCES polygon_bench.cpp LINK PkgConfig::CLIPPER)
