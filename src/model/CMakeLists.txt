hariko_module(model RUNTIME SOURCES
  animation.cpp
  posed_model.cpp
  validation.cpp
  weld.cpp
  USES
  core
)
