hariko_test(frame SOURCES
  command_test.cpp
  frame_test.cpp
  BASELINE_CPU "FrameBytes.*:FrameFringe.*"
)
