surefoot_library(replay
  files.cpp
  level_hash.cpp
  read.cpp
  recorder.cpp
  replayer.cpp
  report.cpp
  state_hash.cpp
  version.cpp
  write.cpp)
target_link_libraries(surefoot_replay PUBLIC surefoot::trace PRIVATE surefoot::io surefoot::model)
