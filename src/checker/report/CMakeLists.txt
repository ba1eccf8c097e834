# The reports are a library of their own, which is not installed, so that surefoot::check needs neither of these.
find_package(PNG REQUIRED)
find_program(SUREFOOT_ESBUILD esbuild)

# The HTML report embeds its style sheet and its script.
file(READ page.css CHECK_PAGE_STYLE)
if(SUREFOOT_ESBUILD)
  execute_process(COMMAND ${SUREFOOT_ESBUILD} ${CMAKE_CURRENT_SOURCE_DIR}/page.ts --format=iife --target=es2020
                  OUTPUT_VARIABLE CHECK_PAGE_SCRIPT COMMAND_ERROR_IS_FATAL ANY)
else()
  message(WARNING "Without esbuild, the map in the checker's page has no zoom and no choice of storey")
endif()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page.css page.ts)
configure_file(page_files.hpp.in page_files.hpp @ONLY)

surefoot_library(check_report *.cpp)
target_include_directories(surefoot_check_report PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(surefoot_check_report PUBLIC surefoot::check PRIVATE surefoot::io PNG::PNG)
