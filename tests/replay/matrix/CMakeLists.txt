# A project of its own, for scripts/matrix. It builds just what a replay needs, with the library's own targets and flags,
# and needs no compiled library of the processor that it is built for.
cmake_minimum_required(VERSION 3.22)
project(surefoot_matrix LANGUAGES CXX)

cmake_path(SET PROJECT_SOURCE_DIR NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../../..)
set(sources ${PROJECT_SOURCE_DIR}/src)
set(SUREFOOT_UNITY ON)
include(${PROJECT_SOURCE_DIR}/cmake/targets.cmake)

if(CMAKE_CROSSCOMPILING)
  set(hwy_DIR ${CMAKE_CURRENT_SOURCE_DIR})
endif()
find_package(hwy CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)

add_subdirectory(${sources} core)
foreach(part io level play trace replay)
  add_subdirectory(${sources}/${part} ${part})
endforeach()

file(GLOB_RECURSE model_sources CONFIGURE_DEPENDS ${sources}/model/*.cpp)
list(FILTER model_sources EXCLUDE REGEX "/(draco|meshopt|height_map)\\.cpp$")
surefoot_library(model ${model_sources} no_decoders.cpp)
target_link_libraries(surefoot_model PRIVATE surefoot::io)

add_executable(matrix_cells cells.cpp)
surefoot_configure(matrix_cells)
target_link_libraries(matrix_cells PRIVATE surefoot::replay hwy::hwy)
