cmake_minimum_required(VERSION 3.22)
project(surefoot VERSION 0.1.0 DESCRIPTION "Moves game characters through 3D levels" LANGUAGES CXX)

option(SUREFOOT_BUILD_FILES "Build level, model and trace support beside the core" ${PROJECT_IS_TOP_LEVEL})
option(SUREFOOT_BUILD_APPS "Build the surefoot command and the examples" ${PROJECT_IS_TOP_LEVEL})
option(SUREFOOT_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(SUREFOOT_WARNINGS_AS_ERRORS "Stop at any compiler warning" OFF)

include(cmake/targets.cmake)

add_subdirectory(src)
if(SUREFOOT_BUILD_TESTS OR SUREFOOT_BUILD_BENCHMARKS)
  add_subdirectory(scenes)
endif()
if(SUREFOOT_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
