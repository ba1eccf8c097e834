surefoot_public_library(files level
  build.cpp
  checks.cpp
  defaults.cpp
  fault.cpp
  files.cpp
  json_lines.cpp
  limits.cpp
  read.cpp
  referents.cpp
  spelling.cpp
  terrains.cpp
  validate.cpp
  validate_intents.cpp
  validate_looks.cpp
  validate_motions.cpp
  validate_rules.cpp
  validate_shapes.cpp
  write.cpp)
target_link_libraries(surefoot_level PUBLIC surefoot::core PRIVATE surefoot::io surefoot::model)
