# How hariko's targets are declared.

# Language level, warnings and include paths of every target.
function(hariko_defaults target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE ${PROJECT_SOURCE_DIR}/src)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /fp:precise)
  else()
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
                                             -ffp-contract=off -fno-math-errno)
  endif()
endfunction()

# hariko_module(NAME [RUNTIME] SOURCES file... [USES module...])
#
# Declares the static library hariko_NAME. USES lists every module whose private headers NAME
# includes; the `layers` test fails on any other. RUNTIME modules are what a game ships.
function(hariko_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg RUNTIME "" "SOURCES;USES")
  set(target hariko_${name})
  add_library(${target} STATIC ${arg_SOURCES})
  add_library(hariko::${name} ALIAS ${target})
  hariko_defaults(${target})
  foreach(module IN LISTS arg_USES)
    target_link_libraries(${target} PUBLIC hariko_${module})
  endforeach()
  list(JOIN arg_USES "," uses)
  set_property(GLOBAL APPEND PROPERTY HARIKO_LAYERS "${name}:${uses}")
  if(arg_RUNTIME)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
    # Headers only, so that neither reaches the user's link line.
    target_include_directories(${target} SYSTEM PRIVATE
      $<TARGET_PROPERTY:glm::glm,INTERFACE_INCLUDE_DIRECTORIES> $<TARGET_PROPERTY:xsimd,INTERFACE_INCLUDE_DIRECTORIES>)
    if(NOT MSVC)
      target_compile_options(${target} PRIVATE -fno-exceptions -fno-rtti)
    endif()
  endif()
endfunction()

# hariko_simd_kernel(MODULE FILE)
#
# Compiles FILE once for the baseline and, on x86-64, once more for AVX2. See src/core/simd.h.
function(hariko_simd_kernel name file)
  set(target hariko_${name})
  target_sources(${target} PRIVATE ${file})
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$" AND NOT EMSCRIPTEN)
    cmake_path(GET file STEM stem)
    set(wrapper ${CMAKE_CURRENT_BINARY_DIR}/${stem}_avx2.cpp)
    file(CONFIGURE OUTPUT ${wrapper} CONTENT "#include \"${name}/${file}\"\n")
    # Listed last, so that the linker prefers the baseline's copy of a shared inline function.
    cmake_language(EVAL CODE "cmake_language(DEFER CALL target_sources ${target} PRIVATE [[${wrapper}]])")
    set_source_files_properties(${wrapper} PROPERTIES
      COMPILE_DEFINITIONS HARIKO_ISA=avx2
      COMPILE_OPTIONS "$<IF:$<CXX_COMPILER_ID:MSVC>,/arch:AVX2,-mavx2;-mbmi;-mbmi2;-mpopcnt>")
    target_compile_definitions(${target} PRIVATE HARIKO_HAS_AVX2_KERNELS)
  endif()
endfunction()
