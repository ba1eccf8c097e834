if(NOT TARGET nlohmann_json::nlohmann_json)
  find_package(nlohmann_json 3.10 CONFIG REQUIRED)
endif()
# It is only headers, in a folder of their own, so the host's copy serves a cross-compiler too.
find_path(SUREFOOT_UTFCPP_HEADERS utf8cpp/utf8.h PATHS /usr/include /usr/local/include CMAKE_FIND_ROOT_PATH_BOTH)
if(NOT SUREFOOT_UTFCPP_HEADERS)
  message(FATAL_ERROR "Reading files needs utfcpp (Debian's libutfcpp-dev): utf8cpp/utf8.h was not found")
endif()

surefoot_public_library(files io *.cpp csv/*.cpp)
target_link_libraries(surefoot_io PUBLIC surefoot::core $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
target_include_directories(surefoot_io SYSTEM PRIVATE ${SUREFOOT_UTFCPP_HEADERS}/utf8cpp)
