# For `emcmake cmake --preset wasm`, as CMAKE_PROJECT_INCLUDE.
include(${CMAKE_CURRENT_LIST_DIR}/host_headers.cmake)

# xsimd 8 has no WebAssembly back end, but Emscripten maps its SSE4.1 one onto SIMD128. Every engine that
# has SIMD128 has the other two extensions.
add_compile_options(-msimd128 -msse4.1 -mnontrapping-fptoint -msign-ext)

# The package has 200 KB to download in. Emscripten's -Os also turns inlining off, which would cost up to
# six times the time.
add_compile_options(-Os -finline-functions -fno-slp-vectorize -fno-vectorize -fno-unroll-loops -flto -fno-pic)
add_link_options(-Oz -flto)
