# It reads model files.
if(NOT SUREFOOT_BUILD_FILES)
  return()
endif()

set(SUREFOOT_PEERS "" CACHE PATH "Where the benchmark's peers are installed. Without them it measures only Surefoot")

find_package(CLI11 2.1 CONFIG REQUIRED)
find_package(fmt 8 CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(Threads REQUIRED)

surefoot_library(measures
  build_measure.cpp
  chart.cpp
  contest.cpp
  course.cpp
  measures.cpp
  page.cpp
  query_measure.cpp
  report.cpp
  step_measure.cpp
  subjects.cpp
  surefoot_library.cpp
  tables.cpp
  thread_pair.cpp
  timing.cpp)
target_link_libraries(surefoot_measures
  PUBLIC surefoot::scenes
  PRIVATE surefoot::io surefoot::model Threads::Threads fmt::fmt nlohmann_json::nlohmann_json)

add_executable(surefoot_bench main.cpp)
surefoot_configure(surefoot_bench)
set_target_properties(surefoot_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(surefoot_bench PRIVATE surefoot::measures surefoot::io CLI11::CLI11 fmt::fmt)

if(SUREFOOT_PEERS)
  add_subdirectory(peers)
endif()

add_executable(surefoot_snapshot_bench snapshot.cpp)
surefoot_configure(surefoot_snapshot_bench)
set_target_properties(surefoot_snapshot_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(surefoot_snapshot_bench PRIVATE surefoot::measures surefoot::trace fmt::fmt)

add_executable(surefoot_route_bench route.cpp)
surefoot_configure(surefoot_route_bench)
set_target_properties(surefoot_route_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(surefoot_route_bench PRIVATE surefoot::puzzles surefoot::route fmt::fmt)

if(TARGET surefoot::render)
  add_executable(surefoot_frame_bench frames.cpp)
  surefoot_configure(surefoot_frame_bench)
  set_target_properties(surefoot_frame_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_link_libraries(surefoot_frame_bench PRIVATE surefoot::games surefoot::render surefoot::io fmt::fmt)
endif()

if(TARGET surefoot::editor_tools)
  add_executable(surefoot_editor_bench editor.cpp)
  surefoot_configure(surefoot_editor_bench)
  set_target_properties(surefoot_editor_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_link_libraries(surefoot_editor_bench PRIVATE surefoot::editor_tools surefoot::measures fmt::fmt)
endif()
