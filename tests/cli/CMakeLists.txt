if(NOT TARGET surefoot_cli)
  return()
endif()

surefoot_test(cli SOURCES command_test.cpp LIBRARIES surefoot::io)
add_dependencies(cli_tests surefoot_cli)
target_compile_definitions(cli_tests PRIVATE
  COMMAND="$<TARGET_FILE:surefoot_cli>" EXAMPLES="${PROJECT_SOURCE_DIR}/examples" VERSION="${PROJECT_VERSION}")
