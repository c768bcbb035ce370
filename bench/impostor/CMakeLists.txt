find_package(embree 3 REQUIRED)
hariko_bench(impostor SOURCES embree_baker.cpp impostor_bench.cpp opengl_baker.cpp LINK embree)
