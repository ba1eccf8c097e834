surefoot_public_library(files replay
  files.cpp
  level_hash.cpp
  read.cpp
  recorder.cpp
  replayer.cpp
  report.cpp
  version.cpp
  write.cpp)
target_link_libraries(surefoot_replay PUBLIC surefoot::trace PRIVATE surefoot::io surefoot::model)
