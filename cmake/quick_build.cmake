# What SUREFOOT_QUICK_BUILD does.

# Gives the flag that lowers the optimisation of the current folder. The code that plays gets none, since the planner and
# the tests spend their time in it.
function(surefoot_quick_flag result)
  cmake_path(RELATIVE_PATH CMAKE_CURRENT_SOURCE_DIR BASE_DIRECTORY ${surefoot_SOURCE_DIR} OUTPUT_VARIABLE folder)
  if(folder MATCHES "^(src/(base|collision|character|sensors|camera|clock|game|navigation|planner)|tests/support)$")
    set(${result} "" PARENT_SCOPE)
  elseif(folder MATCHES "^tests"
         OR (CMAKE_CXX_FLAGS MATCHES "-fsanitize" AND NOT folder MATCHES "^src/(io|import|level|checker)$"))
    # These take far longer to optimise than to run, above all when they are instrumented.
    set(${result} -O0 PARENT_SCOPE)
  elseif(folder MATCHES "^(bench|src/checker/report|apps/cli|apps/editor/(panels|screen))")
    set(${result} -Og PARENT_SCOPE)
  else()
    set(${result} -O1 PARENT_SCOPE)
  endif()
endfunction()

# surefoot_precompile(TARGET GROUP HEADER...) compiles the headers once for all the targets of a group.
function(surefoot_precompile target group)
  # GCC 12 can crash on a header that was compiled at another level of optimisation.
  surefoot_quick_flag(flag)
  set(shared surefoot_${group}_headers${flag})
  if(NOT TARGET ${shared})
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/${shared}.cpp CONTENT "")
    add_library(${shared} OBJECT EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/${shared}.cpp)
    surefoot_configure(${shared})
    get_target_property(is_relocatable ${target} POSITION_INDEPENDENT_CODE)
    set_target_properties(${shared} PROPERTIES POSITION_INDEPENDENT_CODE "${is_relocatable}")
    target_link_libraries(${shared} PRIVATE $<TARGET_NAME_IF_EXISTS:GTest::gtest>)
    target_precompile_headers(${shared} PRIVATE ${ARGN})
  endif()
  # A target whose flags do not suit the precompiled header reads the plain ones.
  target_compile_options(${target} PRIVATE -Wno-invalid-pch)
  target_precompile_headers(${target} REUSE_FROM ${shared})
endfunction()
