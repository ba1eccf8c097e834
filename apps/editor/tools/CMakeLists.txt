surefoot_library(editor_tools
  cargo.cpp
  dragging.cpp
  gauges.cpp
  handles.cpp
  jump.cpp
  land.cpp
  navigation.cpp
  overlay.cpp
  scattering.cpp
  sculpting.cpp
  selecting.cpp
  stand_in.cpp
  tidy.cpp
  view.cpp
  workbench.cpp
  workshop.cpp)
target_link_libraries(surefoot_editor_tools PUBLIC surefoot::editor_scene PRIVATE surefoot::io)
