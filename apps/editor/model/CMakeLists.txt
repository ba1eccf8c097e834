find_package(Threads REQUIRED)

surefoot_library(editor_model
  changes.cpp
  copies.cpp
  cut.cpp
  document.cpp
  keeper.cpp
  labels.cpp
  level_files.cpp
  measure.cpp
  mirror.cpp
  names.cpp
  pieces.cpp
  recovery.cpp
  removal.cpp
  rounding.cpp
  selection.cpp
  step.cpp)
target_include_directories(surefoot_editor_model PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/apps>)
target_link_libraries(surefoot_editor_model PUBLIC surefoot::level PRIVATE surefoot::io surefoot::model Threads::Threads)
