hariko_module(core RUNTIME SOURCES
  cpu.cpp
  image.cpp
  memory.cpp
  mesh_writer.cpp
  paged_mesh.cpp
  pixel_rect.cpp
  trigonometry.cpp
)
