hariko_bench(shadow SOURCES shadow_bench.cpp shadow_map.cpp)
