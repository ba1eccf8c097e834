include(${CMAKE_CURRENT_LIST_DIR}/quick_build.cmake)

# What every target of this project is compiled with. All of it is private, so nothing leaks to a dependent project.
function(surefoot_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  target_include_directories(${target} PRIVATE
    ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../src ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../apps)
  surefoot_restrict_includes(${target})
  # A fused multiply-add rounds once where separate operations round twice, so it would change bits between machines.
  target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wconversion -Wno-sign-conversion
                                           -Wno-missing-field-initializers)
  # In a unity build, GCC's plain -Wshadow would compare a local variable with the constants of other sources.
  target_compile_options(${target} PRIVATE
    $<IF:$<AND:$<CXX_COMPILER_ID:GNU>,$<BOOL:${SUREFOOT_UNITY}>>,-Wshadow=local,-Wshadow>)
  if(NOT EMSCRIPTEN)
    # All but the core uses exceptions within itself, whatever the program does, and lets none out.
    target_compile_options(${target} PRIVATE -fexceptions)
  endif()
  if(SUREFOOT_ALWAYS_OPTIMIZE)
    # Unoptimised code calls even std::min, and the linker could give it a copy compiled with the program's flags.
    target_compile_options(${target} PRIVATE $<$<NOT:$<CONFIG:Release,RelWithDebInfo,MinSizeRel>>:-O2>)
  endif()
  if(SUREFOOT_QUICK_BUILD)
    surefoot_quick_flag(flag)
    target_compile_options(${target} PRIVATE ${flag})
  endif()
  if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    # GCC does not align the stack for AVX on Windows.
    target_compile_options(${target} PRIVATE -Wa,-muse-unaligned-vector-move)
  endif()
  if(SUREFOOT_WARNINGS_AS_ERRORS)
    target_compile_options(${target} PRIVATE -Werror)
  endif()
  if(SUREFOOT_UNITY)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON)
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
      # In a unity build GCC takes every source for a header, whose classes must not use a type that is local to it.
      target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-Wno-subobject-linkage>)
    endif()
  endif()
endfunction()

# surefoot_add_library(NAME TYPE PATTERN...) makes the target surefoot_NAME and its alias surefoot::NAME.
function(surefoot_add_library name type)
  set(sources "")
  if(ARGN)
    file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  endif()
  add_library(surefoot_${name} ${type} ${sources})
  add_library(surefoot::${name} ALIAS surefoot_${name})
  surefoot_configure(surefoot_${name})
  target_include_directories(surefoot_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  # It may be linked into a plug-in. Its own calls stay its own, so they are inlined as in a program.
  set_target_properties(surefoot_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON VISIBILITY_INLINES_HIDDEN ON)
  if(NOT APPLE AND NOT WIN32 AND NOT EMSCRIPTEN)
    target_compile_options(surefoot_${name} PRIVATE -fno-semantic-interposition)
  endif()
  # The core's parts have flags of their own, and Clang refuses a header that was compiled with any others.
  if(SUREFOOT_QUICK_BUILD AND ARGN AND NOT type STREQUAL OBJECT AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    surefoot_precompile(surefoot_${name} standard <algorithm> <chrono> <cmath> <filesystem> <functional> <map> <memory>
                        <optional> <set> <span> <string> <thread> <unordered_map> <variant> <vector>)
  endif()
endfunction()

# surefoot_library(NAME PATTERN...) makes a static library.
function(surefoot_library name)
  surefoot_add_library(${name} STATIC ${ARGN})
endfunction()

# surefoot_export(COMPONENT NAME) installs surefoot_NAME, for find_package to give as surefoot::NAME.
function(surefoot_export component name)
  set_target_properties(surefoot_${name} PROPERTIES EXPORT_NAME ${name} INSTALL_RPATH $ORIGIN)
  if(SUREFOOT_INSTALL)
    install(TARGETS surefoot_${name} EXPORT surefoot_${component} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  endif()
endfunction()

# surefoot_public_library(COMPONENT NAME PATTERN...) makes a library that is installed, and is shared if that is asked for.
function(surefoot_public_library component name)
  if(BUILD_SHARED_LIBS)
    surefoot_add_library(${name} SHARED ${ARGN})
    # Structs may grow, so a C++ program is compiled again for each minor version.
    set_target_properties(surefoot_${name} PROPERTIES
      DEFINE_SYMBOL "" VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  else()
    surefoot_library(${name} ${ARGN})
  endif()
  surefoot_export(${component} ${name})
endfunction()

# surefoot_test(NAME LIBRARY...) makes the GoogleTest program NAME_tests from the sources in the current folder.
function(surefoot_test name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name}_tests ${sources})
  surefoot_configure(${name}_tests)
  target_include_directories(${name}_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${name}_tests PRIVATE ${ARGN} GTest::gtest_main)
  if(SUREFOOT_QUICK_BUILD)
    surefoot_precompile(${name}_tests test <gtest/gtest.h> <filesystem>)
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
