surefoot_public_library(files play
  back_faces.cpp
  course.cpp
  floor_grid.cpp
  floors.cpp
  game.cpp
  game_loop.cpp
  movers.cpp
  phases.cpp
  player.cpp
  reach.cpp
  rules.cpp
  sensing.cpp
  setup.cpp
  snapshot.cpp
  standing_place.cpp
  state_hash.cpp)
target_link_libraries(surefoot_play PUBLIC surefoot::level)
