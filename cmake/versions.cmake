# Reading and checking the versions of libraries.

# surefoot_header_version(RESULT FILES ... MACROS ...) joins with dots the numbers that the headers give those macros.
# RESULT is "no version number" if they define none, which compares as less than any version.
function(surefoot_header_version result)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FILES;MACROS")
  set(lines "")
  foreach(header IN LISTS arg_FILES)
    if(EXISTS ${header})
      file(STRINGS ${header} defines REGEX "^#define ")
      string(APPEND lines "${defines}")
    endif()
  endforeach()
  set(parts "")
  foreach(macro IN LISTS arg_MACROS)
    if(lines MATCHES "#define ${macro}[ \t]+\"?([0-9.]+)")
      list(APPEND parts ${CMAKE_MATCH_1})
    endif()
  endforeach()
  list(JOIN parts . version)
  if(version STREQUAL "")
    set(version "no version number")
  endif()
  set(${result} "${version}" PARENT_SCOPE)
endfunction()

# surefoot_require_version(LIBRARY LEAST FOUND FOLDER) stops if the library is too old. It is for those whose CMake
# package is missing in old versions, or refuses every version but the one that is asked for.
function(surefoot_require_version library least found folder)
  if(found VERSION_LESS least)
    message(FATAL_ERROR "Surefoot needs ${library} ${least} or later, and ${folder} has ${found}.")
  endif()
endfunction()
