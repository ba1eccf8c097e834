# What every target of this project is compiled with. All of it is private, so nothing leaks to a dependent project.
function(surefoot_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  # A fused multiply-add rounds once where separate operations round twice, so it would change bits between machines.
  target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                                           -Wno-missing-field-initializers)
  if(SUREFOOT_WARNINGS_AS_ERRORS)
    target_compile_options(${target} PRIVATE -Werror)
  endif()
endfunction()

# surefoot_library(NAME SOURCE...) makes the target surefoot_NAME and its alias surefoot::NAME.
function(surefoot_library name)
  add_library(surefoot_${name} ${ARGN})
  add_library(surefoot::${name} ALIAS surefoot_${name})
  surefoot_configure(surefoot_${name})
  target_include_directories(surefoot_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
endfunction()

# surefoot_test(NAME SOURCES ... LIBRARIES ...) makes the GoogleTest program NAME_tests.
function(surefoot_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name}_tests ${arg_SOURCES})
  surefoot_configure(${name}_tests)
  target_include_directories(${name}_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${name}_tests PRIVATE ${arg_LIBRARIES} GTest::gtest_main)
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()

# Lets NAME_tests run the real command, through tests/cli/command.hpp.
function(surefoot_test_command name)
  add_dependencies(${name}_tests surefoot_cli)
  target_link_libraries(${name}_tests PRIVATE surefoot::io)
  target_compile_definitions(${name}_tests PRIVATE
    COMMAND="$<TARGET_FILE:surefoot_cli>" EXAMPLES="${PROJECT_SOURCE_DIR}/examples" VERSION="${PROJECT_VERSION}")
endfunction()
