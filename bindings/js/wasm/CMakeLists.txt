# The C API as WebAssembly that needs none of Emscripten's JavaScript. scripts/javascript builds it.
cmake_minimum_required(VERSION 3.22)
project(surefoot_wasm LANGUAGES CXX)

set(SUREFOOT_BUILD_C ON)
set(SUREFOOT_BUILD_DECODERS OFF)
set(SUREFOOT_ALWAYS_OPTIMIZE OFF)
set(SUREFOOT_UNITY ON)
find_path(SUREFOOT_JSON_HEADERS nlohmann/json.hpp PATHS /usr/include /usr/local/include NO_CMAKE_FIND_ROOT_PATH REQUIRED)
file(COPY ${SUREFOOT_JSON_HEADERS}/nlohmann DESTINATION json)
add_library(nlohmann_json::nlohmann_json INTERFACE IMPORTED)
target_include_directories(nlohmann_json::nlohmann_json INTERFACE ${PROJECT_BINARY_DIR}/json)

add_compile_options(-Oz -DNDEBUG -DSUREFOOT_NO_HOST_PROGRAM -msimd128 -fno-c++-static-destructors -sSUPPORT_LONGJMP=0)
add_subdirectory(../../.. surefoot EXCLUDE_FROM_ALL)

# runtime.cpp takes the place of the disk, and of the conversions that need large tables.
set(sources ${surefoot_SOURCE_DIR}/src)
set_source_files_properties(${sources}/io/disk_files.cpp ${sources}/io/numbers.cpp
  TARGET_DIRECTORY surefoot_io PROPERTIES HEADER_FILE_ONLY ON)
add_library(surefoot_host STATIC runtime.cpp ../src/generated/layout.cpp)
surefoot_configure(surefoot_host)
target_link_libraries(surefoot_host PRIVATE surefoot::c_static)

set(libraries "")
foreach(name host c_static play level model io core)
  set_target_properties(surefoot_${name} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
  list(APPEND libraries $<TARGET_FILE:surefoot_${name}>)
endforeach()
# These catch exceptions. Only std::bad_alloc passes through the others, so they do without unwinding code.
foreach(name c_static model io)
  target_compile_options(surefoot_${name} PRIVATE -fwasm-exceptions)
endforeach()
foreach(name base collision character sensors debug camera clock)
  set_target_properties(surefoot_${name} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
  # Engines make a slow call for each memory.copy, and a step copies many small structs.
  target_compile_options(surefoot_${name} PRIVATE -mno-bulk-memory -mno-bulk-memory-opt)
endforeach()

# A capsule's step spends most of its time in these sources, so they get -Os, and the character's are compiled as one
# for inlining. Everything else, the rarer stages of a step included, is built for size alone.
set(step_sources
  character settings locomotion/momentum locomotion/walking common/mover_base common/plane_solver common/sleep_cache
  common/step_output capsule/capsule_body capsule/capsule_mover capsule/grounding capsule/local_geometry
  capsule/move_in_air capsule/move_on_ground capsule/support)
list(TRANSFORM step_sources REPLACE ".+" "${sources}/character/\\0.cpp")
list(JOIN step_sources "\"\n#include \"" includes)
file(CONFIGURE OUTPUT step.cpp CONTENT "#include \"${includes}\"\n")
target_sources(surefoot_character PRIVATE ${PROJECT_BINARY_DIR}/step.cpp)
set_source_files_properties(${step_sources} TARGET_DIRECTORY surefoot_character PROPERTIES HEADER_FILE_ONLY ON)
set_source_files_properties(
  ${PROJECT_BINARY_DIR}/step.cpp ${sources}/collision/kernels.cpp ${sources}/collision/bvh/bvh.cpp
  ${sources}/collision/queries/gather_triangles.cpp
  TARGET_DIRECTORY surefoot_character surefoot_collision PROPERTIES COMPILE_OPTIONS -Os)

set(exports ${surefoot_SOURCE_DIR}/bindings/c/exports.txt)
add_custom_command(OUTPUT main.wasm levels.wasm
  COMMAND bash ${PROJECT_SOURCE_DIR}/link.sh ${exports} ${libraries}
  DEPENDS link.sh ${exports} ${libraries})
add_custom_target(modules ALL DEPENDS main.wasm levels.wasm)
