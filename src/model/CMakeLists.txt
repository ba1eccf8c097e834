surefoot_public_library(files model
  convex_hull.cpp
  extent.cpp
  gltf/accessors.cpp
  gltf/buffers.cpp
  gltf/document.cpp
  gltf/extensions.cpp
  gltf/field.cpp
  gltf/materials.cpp
  gltf/meshes.cpp
  gltf/nodes.cpp
  gltf/physics.cpp
  gltf/pose.cpp
  gltf/primitive_shapes.cpp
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
target_link_libraries(surefoot_model PUBLIC surefoot::core PRIVATE surefoot::io)

if(SUREFOOT_BUILD_DECODERS)
  find_package(draco 1.5 CONFIG REQUIRED)
  find_package(meshoptimizer CONFIG REQUIRED)
  surefoot_require_version(meshoptimizer 0.17 "${meshoptimizer_VERSION}" ${meshoptimizer_DIR})
  find_package(PNG REQUIRED)
  target_sources(surefoot_model PRIVATE gltf/draco.cpp gltf/meshopt.cpp height_png.cpp)
  target_link_libraries(surefoot_model PRIVATE draco::draco meshoptimizer::meshoptimizer PNG::PNG)
else()
  target_sources(surefoot_model PRIVATE no_decoders.cpp)
endif()
