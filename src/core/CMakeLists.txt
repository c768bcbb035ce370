hariko_module(core RUNTIME SOURCES
  cpu.cpp
  image.cpp
  memory.cpp
  trigonometry.cpp
)
