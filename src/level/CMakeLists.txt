surefoot_library(level
  build.cpp
  defaults.cpp
  fault.cpp
  files.cpp
  json_lines.cpp
  read.cpp
  spelling.cpp
  validate.cpp
  write.cpp)
target_link_libraries(surefoot_level PUBLIC surefoot::core PRIVATE surefoot::io surefoot::model)
