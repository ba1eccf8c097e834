surefoot_library(editor_screen
  acts.cpp
  editor.cpp
  filing.cpp
  hands.cpp
  layout.cpp
  menus.cpp
  problems_panel.cpp
  prompts.cpp
  studio.cpp
  trial.cpp
  viewport.cpp)
target_link_libraries(surefoot_editor_screen
  PUBLIC surefoot::editor_panels surefoot::editor_problems PRIVATE surefoot::io PkgConfig::SUREFOOT_GRAPHICS)
