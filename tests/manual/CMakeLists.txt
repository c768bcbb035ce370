# The manual's examples are taken from its pages. `./dev web` and `./dev unity` do the same for their languages.
set(manual node ${CMAKE_CURRENT_SOURCE_DIR}/manual.js)
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)

function(hariko_manual language library)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/manual.${language})
  add_custom_command(OUTPUT ${source} COMMAND ${manual} write ${language} ${source}
                     DEPENDS ${pages} manual.js pages.js programs.js VERBATIM)
  add_executable(manual_${language} ${source})
  target_link_libraries(manual_${language} PRIVATE ${library})
  if(NOT MSVC)
    target_compile_options(manual_${language} PRIVATE -O0 -Wall)
  endif()
  add_test(NAME manual.${language} COMMAND ${manual} check ${language} $<TARGET_FILE:manual_${language}>)
endfunction()

hariko_manual(cpp hariko::runtime)
hariko_manual(c hariko::shared)
add_test(NAME manual.sh COMMAND ${manual} check sh $<TARGET_FILE:hariko>)
