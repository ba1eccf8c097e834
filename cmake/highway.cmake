# Sets `highway` to the target that gives Highway, the one library that the core needs.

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

if(SUREFOOT_HIGHWAY_HEADERS)
  # Without Highway's library, the kernels are chosen when they are compiled.
  surefoot_headers_alone(surefoot_highway ${SUREFOOT_HIGHWAY_HEADERS} hwy)
  target_compile_definitions(surefoot_highway INTERFACE HWY_COMPILE_ONLY_STATIC)
  set(highway $<BUILD_INTERFACE:surefoot_highway>)
elseif(TARGET hwy)
  set(highway hwy)
else()
  find_package(hwy CONFIG REQUIRED)
  set(highway hwy::hwy)
endif()
