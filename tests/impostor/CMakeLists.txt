find_package(embree 3 REQUIRED)
hariko_test(impostor
  SOURCES baker_test.cpp command_test.cpp drawing_test.cpp material_test.cpp reference_test.cpp views_test.cpp
  LINK embree
  BASELINE_CPU Baker.GivesTheSameBytesEverywhere)
