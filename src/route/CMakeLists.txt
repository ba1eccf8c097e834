find_package(Threads REQUIRED)

surefoot_public_library(files route
  agility.cpp
  crew.cpp
  gamble.cpp
  ground_facets.cpp
  ground_map.cpp
  ground_plan.cpp
  jumps.cpp
  landings.cpp
  lattice.cpp
  leaks.cpp
  moves.cpp
  objective.cpp
  obstacle.cpp
  pilot.cpp
  planner.cpp
  scenery.cpp
  scout.cpp
  scout_jumps.cpp
  search.cpp
  situation.cpp
  survey.cpp
  timetable.cpp
  walker.cpp
  ways.cpp)
target_link_libraries(surefoot_route PUBLIC surefoot::trace PRIVATE surefoot::io Threads::Threads)
