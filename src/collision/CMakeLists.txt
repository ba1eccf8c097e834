surefoot_core_part(collision *.cpp */*.cpp)

# Highway compiles each of these once for every instruction set, by including it again.
set_source_files_properties(cross_planes.cpp kernels.cpp bvh/bvh.cpp queries/box_culling.cpp
                            queries/gather_triangles.cpp queries/ray_cast.cpp queries/sweep.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
