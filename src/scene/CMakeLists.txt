hariko_module(scene SOURCES
  fields.cpp
  geometry.cpp
  material_document.cpp
  model_objects.cpp
  object_document.cpp
  primitives.cpp
  scene.cpp
  scene_document.cpp
  shape_document.cpp
  transform.cpp
  USES
  core
  io
  material
  model
  shadow
)
