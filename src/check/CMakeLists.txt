surefoot_public_library(files check
  checker.cpp
  figures.cpp
  findings.cpp
  gap_search.cpp
  gaps.cpp
  mover_stages.cpp
  quest.cpp
  rule.cpp
  rules/body_scale.cpp
  rules/camera_scale.cpp
  rules/collision_mesh.cpp
  rules/degenerate.cpp
  rules/goal.cpp
  rules/hazard_hitbox.cpp
  rules/leak.cpp
  rules/level_scale.cpp
  rules/pickup.cpp
  rules/pickup_hitbox.cpp
  rules/pit.cpp
  rules/spawn.cpp
  subject.cpp
  surfaces.cpp
  words.cpp)
target_link_libraries(surefoot_check PUBLIC surefoot::route PRIVATE surefoot::io surefoot::model)
