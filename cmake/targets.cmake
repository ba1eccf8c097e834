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
  if(SUREFOOT_UNITY)
    set(launcher bash ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/unity_launcher.sh ${CMAKE_CXX_COMPILER} ${CMAKE_CXX_COMPILER_ID}
                 ${CMAKE_CXX_COMPILER_LAUNCHER})
    set_target_properties(${target} PROPERTIES
      UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 48 CXX_COMPILER_LAUNCHER "${launcher}")
  endif()
endfunction()

# surefoot_library(NAME SOURCE...) makes the target surefoot_NAME and its alias surefoot::NAME.
function(surefoot_library name)
  add_library(surefoot_${name} ${ARGN})
  add_library(surefoot::${name} ALIAS surefoot_${name})
  surefoot_configure(surefoot_${name})
  target_include_directories(surefoot_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
endfunction()

# A test's own code runs once, so optimising it well costs far more time than it saves.
function(surefoot_make_quick target)
  set(level -Og)
  if(NOT TARGET surefoot_test_headers)
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/test_headers.cpp CONTENT "")
    add_library(surefoot_test_headers OBJECT ${PROJECT_BINARY_DIR}/test_headers.cpp)
    surefoot_configure(surefoot_test_headers)
    target_compile_options(surefoot_test_headers PRIVATE ${level})
    target_link_libraries(surefoot_test_headers PRIVATE GTest::gtest)
    target_precompile_headers(surefoot_test_headers PRIVATE <gtest/gtest.h>)
  endif()
  # A test whose flags do not suit the precompiled header reads the plain one.
  target_compile_options(${target} PRIVATE ${level} -Wno-error=invalid-pch)
  target_precompile_headers(${target} REUSE_FROM surefoot_test_headers)
endfunction()

# surefoot_test(NAME SOURCES ... LIBRARIES ...) makes the GoogleTest program NAME_tests.
function(surefoot_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name}_tests ${arg_SOURCES})
  surefoot_configure(${name}_tests)
  target_include_directories(${name}_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${name}_tests PRIVATE ${arg_LIBRARIES} GTest::gtest_main)
  if(SUREFOOT_QUICK_TESTS)
    surefoot_make_quick(${name}_tests)
  endif()
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()

# Lets NAME_tests run the real command, through tests/cli/command.hpp.
function(surefoot_test_command name)
  add_dependencies(${name}_tests surefoot_cli)
  target_link_libraries(${name}_tests PRIVATE surefoot::io)
  target_compile_definitions(${name}_tests PRIVATE
    COMMAND="$<TARGET_FILE:surefoot_cli>" EXAMPLES="${PROJECT_SOURCE_DIR}/examples" VERSION="${PROJECT_VERSION}")
endfunction()
