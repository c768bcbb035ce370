# hariko.wasm: the C interface, with no JavaScript of Emscripten's. Its only import reports memory growth.
file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/hariko/c/*.h)
set(exports ${CMAKE_CURRENT_BINARY_DIR}/exports.json)
add_custom_command(OUTPUT ${exports}
  COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/scripts/list-exports.mjs ${exports}
  DEPENDS ${headers} scripts/list-exports.mjs scripts/abi-types.mjs
  VERBATIM)

add_executable(hariko_wasm copies.cpp ${exports})
target_compile_options(hariko_wasm PRIVATE -mbulk-memory -fno-builtin -fno-lto -fno-strict-aliasing)
target_link_libraries(hariko_wasm PRIVATE hariko_capi)
set_target_properties(hariko_wasm PROPERTIES OUTPUT_NAME hariko SUFFIX .wasm LINK_DEPENDS ${exports})
# Binaryen would inline every function that has one caller, even a `noinline` one, and that compresses worse.
# So do the alignment hints of loads and stores, which change no result.
target_link_options(hariko_wasm PRIVATE
  --no-entry -sSTANDALONE_WASM -sEXPORTED_FUNCTIONS=@${exports} -sFILESYSTEM=0 -sMALLOC=emmalloc
  -sBINARYEN_EXTRA_PASSES=-Oz,--one-caller-inline-max-function-size=40,dealign
  -sALLOW_MEMORY_GROWTH=1 -sINITIAL_MEMORY=4MB -sMAXIMUM_MEMORY=2GB -sTOTAL_STACK=1MB)
# Emscripten strips the module last, which throws away Binaryen's final, stack-level optimisation.
find_program(wasm_opt wasm-opt HINTS ${EMSCRIPTEN_ROOT_PATH}/../bin REQUIRED)
add_custom_command(TARGET hariko_wasm POST_BUILD VERBATIM
  COMMAND ${wasm_opt} $<TARGET_FILE:hariko_wasm> -o $<TARGET_FILE:hariko_wasm> --generate-stack-ir
          --optimize-stack-ir --shrink-level=2 --optimize-level=3 --enable-simd --enable-bulk-memory
          --enable-sign-ext --enable-nontrapping-float-to-int --enable-mutable-globals)

# What seldom runs every frame, or only checks arguments, is built smaller still.
function(hariko_smallest module)
  list(TRANSFORM ARGN REPLACE ".+" "${PROJECT_SOURCE_DIR}/src/${module}/\\0.cpp" OUTPUT_VARIABLE files)
  set_source_files_properties(${files} TARGET_DIRECTORY hariko_${module} PROPERTIES COMPILE_OPTIONS -Oz)
endfunction()
hariko_smallest(capi destructible impostor model polygon shadow sprite)
hariko_smallest(destructible chain_colliders colliders convex_colliders creation destructible
                engine_part load queries save shatter)
hariko_smallest(frame band colors fill frame framer inset layout link makers mender reveal)
hariko_smallest(impostor assembler baker framing plan views)
hariko_smallest(model animation posed_model validation weld)
hariko_smallest(polygon alpha_contour grid offset)
hariko_smallest(shadow projection)
hariko_smallest(sprite cover sprite)
hariko_smallest(stroke knots nib)

# Dilation is plain loops, which the compiler makes SIMD.
set_source_files_properties(${PROJECT_SOURCE_DIR}/src/impostor/atlas.cpp TARGET_DIRECTORY hariko_impostor
                            PROPERTIES COMPILE_OPTIONS "-O2;-fvectorize")
