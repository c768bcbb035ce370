hariko_test(stroke SOURCES
  command_test.cpp
  coverage_test.cpp
  pen_test.cpp
  shape_test.cpp
  trail_test.cpp
  BASELINE_CPU "StrokeBytes.*:StrokeInk.*"
)
