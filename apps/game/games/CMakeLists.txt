add_subdirectory(${PROJECT_SOURCE_DIR}/examples/burrow burrow)
surefoot_configure(burrow)

surefoot_library(games burrow_mode.cpp burrow_pilot.cpp burrow_scene.cpp jungle.cpp jungle_looks.cpp)
target_link_libraries(surefoot_games PUBLIC burrow surefoot::stage)

target_sources(surefoot_cli PRIVATE ${PROJECT_SOURCE_DIR}/apps/cli/generate.cpp)
target_link_libraries(surefoot_cli PRIVATE surefoot::games)
