find_package(GTest REQUIRED)
include(GoogleTest)

add_subdirectory(support)
add_subdirectory(math)
add_subdirectory(geometry)
add_subdirectory(world)
add_subdirectory(scripts)
add_subdirectory(bench)
