hariko_module(model RUNTIME SOURCES
  animation.cpp
  posed_model.cpp
  validation.cpp
  USES
  core
)
