find_package(draco CONFIG REQUIRED)
find_package(meshoptimizer CONFIG REQUIRED)

surefoot_test(model
  SOURCES convex_hull_test.cpp draco_test.cpp files_test.cpp gltf_file.cpp gltf_refusal_test.cpp gltf_test.cpp
          looks_test.cpp meshopt_test.cpp names_test.cpp obj_test.cpp physics_test.cpp polygon_test.cpp pose_test.cpp
  LIBRARIES surefoot::model surefoot::io surefoot_scenes draco::draco meshoptimizer::meshoptimizer)
