if(NOT TARGET nlohmann_json::nlohmann_json)
  find_package(nlohmann_json 3.10 CONFIG REQUIRED)
endif()

surefoot_public_library(files io *.cpp csv/*.cpp)
target_link_libraries(surefoot_io PUBLIC surefoot::core $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

# These libraries are only headers, each in a folder of its own, so the host's copy serves a cross-compiler too.
function(surefoot_io_uses_headers variable folder header package)
  find_path(${variable} ${folder}/${header} PATHS /usr/include /usr/local/include CMAKE_FIND_ROOT_PATH_BOTH)
  if(NOT ${variable})
    message(FATAL_ERROR "Reading files needs ${folder}/${header} (Debian's ${package}), which was not found")
  endif()
  target_include_directories(surefoot_io SYSTEM PRIVATE ${${variable}}/${folder})
endfunction()
surefoot_io_uses_headers(SUREFOOT_UTFCPP_HEADERS utf8cpp utf8.h libutfcpp-dev)
surefoot_io_uses_headers(SUREFOOT_FAST_FLOAT_HEADERS fast_float fast_float.h libfast-float-dev)
