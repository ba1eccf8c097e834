# Sets `highway` to the target that gives Highway, the one library that the core needs, and `highway_version`.

# surefoot_headers_alone(TARGET FOLDER NAME) makes a target that shows FOLDER/NAME and nothing else of the folder. A
# cross compiler must not see the rest of the host's /usr/include.
function(surefoot_headers_alone target folder name)
  if(NOT IS_DIRECTORY ${folder}/${name})
    message(FATAL_ERROR "${folder} does not hold a folder named ${name}")
  endif()
  set(alone ${PROJECT_BINARY_DIR}/${target})
  file(COPY ${folder}/${name} DESTINATION ${alone})
  add_library(${target} INTERFACE)
  target_include_directories(${target} SYSTEM INTERFACE ${alone})
endfunction()

# surefoot_check_highway(FOLDER) reads the version from FOLDER/hwy, and stops if it cannot build the kernels.
macro(surefoot_check_highway folder)
  surefoot_header_version(highway_version FILES ${folder}/hwy/base.h ${folder}/hwy/highway.h
                          MACROS HWY_MAJOR HWY_MINOR HWY_PATCH)
  surefoot_require_version(Highway 1.0 "${highway_version}" ${folder})
endmacro()

if(SUREFOOT_HIGHWAY_HEADERS)
  # Without Highway's library, the kernels are chosen when they are compiled.
  surefoot_headers_alone(surefoot_highway ${SUREFOOT_HIGHWAY_HEADERS} hwy)
  surefoot_check_highway(${SUREFOOT_HIGHWAY_HEADERS})
  target_compile_definitions(surefoot_highway INTERFACE HWY_COMPILE_ONLY_STATIC)
  set(highway $<BUILD_INTERFACE:surefoot_highway>)
elseif(TARGET hwy)
  # The program builds Highway from its source, whose top folder holds hwy/. An imported target is taken on trust.
  get_target_property(highway_source hwy SOURCE_DIR)
  if(EXISTS ${highway_source}/hwy/highway.h)
    surefoot_check_highway(${highway_source})
  endif()
  set(highway hwy)
else()
  find_package(hwy CONFIG QUIET)
  if(NOT hwy_FOUND)
    # Old versions install no CMake package, so their headers are the only sign of them.
    find_path(highway_headers hwy/highway.h NO_CACHE)
    if(highway_headers)
      surefoot_check_highway(${highway_headers})
    endif()
    message(FATAL_ERROR "Surefoot needs Highway 1.0 or later, and its CMake package, hwy, was not found. "
                        "On Debian, install libhwy-dev; elsewhere, add its prefix to CMAKE_PREFIX_PATH.")
  endif()
  set(highway_version "${hwy_VERSION}")
  surefoot_require_version(Highway 1.0 "${highway_version}" ${hwy_DIR})
  set(highway hwy::hwy)
endif()
