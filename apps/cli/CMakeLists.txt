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
target_link_libraries(surefoot_cli PRIVATE surefoot::route surefoot::io CLI11::CLI11)
target_link_libraries(surefoot_cli PRIVATE surefoot::replay)
target_link_libraries(surefoot_cli PRIVATE surefoot::diff)
set_target_properties(surefoot_cli PROPERTIES OUTPUT_NAME surefoot RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# The checker's page carries its style and its script within it.
file(READ check_page.css CHECK_PAGE_STYLE)
file(READ check_page.js CHECK_PAGE_SCRIPT)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS check_page.css check_page.js)
configure_file(check_page_files.hpp.in check_page_files.hpp @ONLY)
find_package(PNG REQUIRED)
find_package(Threads REQUIRED)
target_sources(surefoot_cli PRIVATE
  check_escapes.cpp
  check_ground.cpp
  check_json.cpp
  check_levels.cpp
  check_map.cpp
  check_page.cpp
  check_picture.cpp
  check_result.cpp
  check_run.cpp
  check_saved.cpp)
target_link_libraries(surefoot_cli PRIVATE surefoot::check PNG::PNG Threads::Threads)
