find_package(nlohmann_json 3.10 CONFIG REQUIRED)

surefoot_library(io file.cpp json.cpp rounding.cpp text.cpp xml.cpp)
target_link_libraries(surefoot_io PUBLIC surefoot::core nlohmann_json::nlohmann_json)
