find_package(CLI11 2.1 CONFIG REQUIRED)

add_executable(surefoot_cli
  check.cpp
  console.cpp
  diff.cpp
  example.cpp
  explain.cpp
  export.cpp
  game_argument.cpp
  info.cpp
  level_argument.cpp
  main.cpp
  play.cpp
  record.cpp
  render.cpp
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
target_link_libraries(surefoot_cli PRIVATE
  surefoot::modes $<TARGET_NAME_IF_EXISTS:surefoot::render> $<TARGET_NAME_IF_EXISTS:surefoot::window>)
target_compile_definitions(surefoot_cli PRIVATE
  SUREFOOT_HAS_RENDERER=$<TARGET_EXISTS:surefoot_render> SUREFOOT_HAS_WINDOW=$<TARGET_EXISTS:surefoot_window>)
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
