surefoot_core_part(collision *.cpp)

# Highway compiles each of these once for every instruction set, by including it again.
set_source_files_properties(kernels.cpp mesh_data.cpp gather_triangles.cpp ray_queries.cpp sweep_queries.cpp bvh.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
