pkg_check_modules(HARIKO_GEOS REQUIRED IMPORTED_TARGET geos)
hariko_bench(sprite SOURCES sprite_bench.cpp LINK PkgConfig::HARIKO_GEOS)
