add_library(burrow burrow.cpp)
target_include_directories(burrow PUBLIC .)
target_link_libraries(burrow PUBLIC surefoot::core)
