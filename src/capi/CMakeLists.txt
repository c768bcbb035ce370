set(features core polygon model frame stroke sprite destructible shadow impostor)
hariko_module(capi RUNTIME SOURCES
  destructible.cpp
  frame.cpp
  impostor.cpp
  mesh.cpp
  model.cpp
  polygon.cpp
  shadow.cpp
  sprite.cpp
  stroke.cpp
  trail.cpp
  USES
  ${features}
)
target_compile_definitions(hariko_capi PRIVATE HARIKO_VERSION="${PROJECT_VERSION}")
target_compile_options(hariko_capi PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-fno-strict-aliasing>)

# libhariko: the whole runtime in one file, made of the modules' own objects. The static one has the
# C++ interface too; the shared one exports only hariko.h.
list(TRANSFORM features REPLACE "(.+)" "$<TARGET_OBJECTS:hariko_\\1>" OUTPUT_VARIABLE objects)
function(hariko_whole_library kind)
  string(TOUPPER ${kind} type)
  add_library(hariko_${kind} ${type} ${objects} $<TARGET_OBJECTS:hariko_capi>)
  add_library(hariko::${kind} ALIAS hariko_${kind})
  target_include_directories(hariko_${kind} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  set_target_properties(hariko_${kind} PROPERTIES OUTPUT_NAME hariko EXPORT_NAME ${kind} LINKER_LANGUAGE CXX
    ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
endfunction()

hariko_whole_library(static)
target_link_libraries(hariko_static INTERFACE $<$<PLATFORM_ID:Linux>:m>)
get_property(can_share GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
if(NOT can_share)
  return()
endif()
hariko_whole_library(shared)

file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/hariko/c/*.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
file(STRINGS ${PROJECT_SOURCE_DIR}/include/hariko/c/core.h abi REGEX "^#define HARIKO_ABI_VERSION")
string(REGEX MATCH "[0-9]+" abi "${abi}")
set_target_properties(hariko_shared PROPERTIES SOVERSION ${abi})

if(WIN32)
  set(exports EXPORTS)
  foreach(header IN LISTS headers)
    file(READ ${header} text)
    string(REGEX MATCHALL "hariko_[a-z0-9_]+\\(" names "${text}")
    list(JOIN names "" names)
    string(REPLACE "(" "\n" names "${names}")
    string(APPEND exports "\n${names}")
  endforeach()
  file(CONFIGURE OUTPUT hariko.def CONTENT "${exports}")
  target_sources(hariko_shared PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/hariko.def)
  # hariko.dll, whose import library must not be named as the static library is.
  set_target_properties(hariko_shared PROPERTIES PREFIX "" ARCHIVE_OUTPUT_NAME hariko_import)
elseif(APPLE)
  target_link_options(hariko_shared PRIVATE LINKER:-exported_symbol,_hariko_*)
else()
  # The standard library's templates are visible whatever the compiler is told.
  target_link_options(hariko_shared PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map
                                            LINKER:--no-undefined LINKER:--as-needed)
endif()
