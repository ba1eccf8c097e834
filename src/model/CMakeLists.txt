find_package(draco CONFIG REQUIRED)
find_package(meshoptimizer CONFIG REQUIRED)
find_package(PNG REQUIRED)

surefoot_library(model
  gltf/accessors.cpp
  gltf/buffers.cpp
  gltf/document.cpp
  gltf/draco.cpp
  gltf/field.cpp
  gltf/materials.cpp
  gltf/meshes.cpp
  gltf/meshopt.cpp
  gltf/nodes.cpp
  gltf/scene.cpp
  gltf/uri.cpp
  height_map.cpp
  limits.cpp
  model.cpp
  names.cpp
  obj.cpp
  obj_looks.cpp
  obj_text.cpp
  polygon.cpp
  vertices.cpp)
target_link_libraries(surefoot_model
  PUBLIC surefoot::core PRIVATE surefoot::io draco::draco meshoptimizer::meshoptimizer PNG::PNG)
