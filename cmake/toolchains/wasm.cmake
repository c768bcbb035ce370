# For `emcmake cmake --preset wasm`, as CMAKE_PROJECT_INCLUDE.
include(${CMAKE_CURRENT_LIST_DIR}/host_headers.cmake)

# xsimd 8 has no WebAssembly back end, but Emscripten maps its SSE4.1 one onto SIMD128. Every engine that
# has SIMD128 has the other three extensions.
add_compile_options(-msimd128 -msse4.1 -mbulk-memory -mnontrapping-fptoint -msign-ext)
