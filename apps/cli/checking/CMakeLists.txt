find_package(PNG REQUIRED)
find_package(Threads REQUIRED)
find_program(SUREFOOT_ESBUILD esbuild)

# The page carries its style and its script within it.
file(READ page.css CHECK_PAGE_STYLE)
if(SUREFOOT_ESBUILD)
  execute_process(COMMAND ${SUREFOOT_ESBUILD} ${CMAKE_CURRENT_SOURCE_DIR}/page.ts --format=iife --target=es2020
                  OUTPUT_VARIABLE CHECK_PAGE_SCRIPT COMMAND_ERROR_IS_FATAL ANY)
else()
  message(WARNING "Without esbuild, the map in the checker's page has no zoom and no choice of storey")
endif()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page.css page.ts)
configure_file(page_files.hpp.in page_files.hpp @ONLY)

target_sources(surefoot_cli PRIVATE
  escapes.cpp
  ground.cpp
  json.cpp
  levels.cpp
  map.cpp
  page.cpp
  picture.cpp
  result.cpp
  run.cpp
  saved.cpp)
target_include_directories(surefoot_cli PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(surefoot_cli PRIVATE surefoot::check PNG::PNG Threads::Threads)
