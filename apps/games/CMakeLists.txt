add_subdirectory(${PROJECT_SOURCE_DIR}/examples/burrow burrow)
surefoot_configure(burrow)

surefoot_library(games *.cpp)
target_link_libraries(surefoot_games PUBLIC burrow surefoot::gameplay)
