option(SUREFOOT_BUILD_FUZZERS "Link the libFuzzer programs; scripts/fuzz sets this and the flags that it needs" OFF)

if(SUREFOOT_BUILD_FUZZERS AND NOT CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  message(FATAL_ERROR "SUREFOOT_BUILD_FUZZERS needs Clang")
endif()
add_custom_target(fuzzers)

# surefoot_fuzzer(NAME LIBRARY...) makes the program NAME_fuzzer from NAME_fuzzer.cpp. scripts/fuzz gives it the files in
# seeds/NAME and the words in NAME.dict, where those exist.
function(surefoot_fuzzer name)
  if(SUREFOOT_BUILD_FUZZERS)
    add_executable(${name}_fuzzer ${name}_fuzzer.cpp)
    target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
    add_dependencies(fuzzers ${name}_fuzzer)
  else()
    # It is not built, but the linters learn its flags.
    add_library(${name}_fuzzer OBJECT EXCLUDE_FROM_ALL ${name}_fuzzer.cpp)
  endif()
  surefoot_configure(${name}_fuzzer)
  target_link_libraries(${name}_fuzzer PRIVATE ${ARGN})
endfunction()

surefoot_fuzzer(gltf surefoot::model)
surefoot_fuzzer(obj surefoot::model)
surefoot_fuzzer(level surefoot::play)
surefoot_fuzzer(inputs surefoot::trace)
surefoot_fuzzer(diff surefoot::diff)
surefoot_fuzzer(recording surefoot::replay)
