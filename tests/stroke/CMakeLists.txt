hariko_test(stroke SOURCES
  coverage_test.cpp
)
