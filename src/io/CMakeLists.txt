if(NOT TARGET nlohmann_json::nlohmann_json)
  find_package(nlohmann_json 3.10 CONFIG REQUIRED)
endif()

surefoot_public_library(files io decimal.cpp file.cpp json.cpp rounding.cpp text.cpp xml.cpp)
target_link_libraries(surefoot_io PUBLIC surefoot::core $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
