surefoot_library(scenes
  builders.cpp
  building.cpp
  hills.cpp
  platforms.cpp
  random.cpp
  scene.cpp
  view.cpp)
target_include_directories(surefoot_scenes PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(surefoot_scenes PUBLIC surefoot::core)

if(SUREFOOT_BUILD_FILES)
  surefoot_library(puzzles puzzles.cpp sketch.cpp)
  target_link_libraries(surefoot_puzzles PUBLIC surefoot::scenes surefoot::level)
endif()
