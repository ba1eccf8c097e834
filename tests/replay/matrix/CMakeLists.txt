# A project of its own, for scripts/matrix. It builds just what a replay needs, with the library's own targets and flags,
# and needs no compiled library of the processor that it is built for.
cmake_minimum_required(VERSION 3.22)
project(surefoot_matrix LANGUAGES CXX)

set(SUREFOOT_BUILD_FILES ON)
set(SUREFOOT_BUILD_DECODERS OFF)
set(SUREFOOT_ALWAYS_OPTIMIZE OFF)
set(SUREFOOT_UNITY ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
if(CMAKE_CROSSCOMPILING)
  find_path(SUREFOOT_HIGHWAY_HEADERS hwy/highway.h REQUIRED)
else()
  find_package(hwy CONFIG REQUIRED)
endif()
add_subdirectory(../../.. surefoot EXCLUDE_FROM_ALL)

add_executable(matrix_cells cells.cpp)
surefoot_configure(matrix_cells)
target_link_libraries(matrix_cells PRIVATE surefoot::replay $<IF:$<TARGET_EXISTS:hwy::hwy>,hwy::hwy,surefoot_highway>)
