find_package(CLI11 2.1 CONFIG REQUIRED)

# The example is compiled in, so that the command finds it wherever it is run from or copied to.
set(example_level ${PROJECT_SOURCE_DIR}/examples/course.level.json)
set(example_input ${PROJECT_SOURCE_DIR}/examples/course.input.csv)
file(READ ${example_level} EXAMPLE_LEVEL)
file(READ ${example_input} EXAMPLE_INPUT)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${example_level} ${example_input})
configure_file(example_files.hpp.in example_files.hpp @ONLY)

add_executable(surefoot_cli
  check.cpp
  console.cpp
  diff.cpp
  example.cpp
  explain.cpp
  export.cpp
  info.cpp
  level_argument.cpp
  main.cpp
  record.cpp
  replay.cpp
  sim.cpp
  solve.cpp
  triangles.cpp)
surefoot_configure(surefoot_cli)
target_compile_definitions(surefoot_cli PRIVATE SUREFOOT_VERSION="${PROJECT_VERSION}")
target_include_directories(surefoot_cli PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(surefoot_cli PRIVATE surefoot::diff surefoot::replay surefoot::route surefoot::io CLI11::CLI11)
set_target_properties(surefoot_cli PROPERTIES OUTPUT_NAME surefoot RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_subdirectory(checking)
