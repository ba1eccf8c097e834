surefoot_library(play game.cpp standing_place.cpp)
target_link_libraries(surefoot_play PUBLIC surefoot::level)
