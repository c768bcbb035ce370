# hariko_example(NAME [library...]) builds NAME.cpp against the runtime alone, and runs it as a test.
function(hariko_example name)
  add_executable(example_${name} ${name}.cpp)
  target_link_libraries(example_${name} PRIVATE hariko::runtime ${ARGN})
  add_test(NAME example.${name} COMMAND example_${name})
endfunction()

hariko_example(hello)
hariko_example(hud)
hariko_example(box2d_terrain box2d::box2d)
