surefoot_library(stage shapes.cpp)
target_include_directories(surefoot_stage PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/apps/game>)
target_link_libraries(surefoot_stage PUBLIC surefoot::play)
