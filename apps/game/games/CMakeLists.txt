add_subdirectory(${PROJECT_SOURCE_DIR}/examples/burrow burrow)
surefoot_configure(burrow)

surefoot_library(games burrow_pilot.cpp)
target_include_directories(surefoot_games PUBLIC ..)
target_link_libraries(surefoot_games PUBLIC burrow)
