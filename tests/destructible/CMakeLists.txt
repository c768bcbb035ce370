find_package(box2d REQUIRED GLOBAL)

# The benchmark plays the same workloads.
add_library(cut_workloads STATIC workloads.cpp)
hariko_defaults(cut_workloads)
target_link_libraries(cut_workloads PUBLIC hariko_runtime test_data)

hariko_test(destructible LINK geos_oracle cut_workloads box2d::box2d SOURCES
  collider_test.cpp
  command_test.cpp
  edit_test.cpp
  endurance_test.cpp
  inspection.cpp
  island_test.cpp
  mesh_test.cpp
  save_test.cpp
  BASELINE_CPU Save.GivesTheSameBytes*
)
