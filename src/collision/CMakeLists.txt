surefoot_core_part(collision *.cpp)

# Highway compiles each of these once for every instruction set, by including it again.
set_source_files_properties(kernels.cpp mesh_data.cpp pour.cpp ray_queries.cpp sweep_queries.cpp tree.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
