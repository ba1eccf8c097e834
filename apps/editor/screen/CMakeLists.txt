surefoot_library(editor_screen *.cpp)
target_link_libraries(surefoot_editor_screen
  PUBLIC surefoot::editor_panels surefoot::editor_problems PRIVATE surefoot::io PkgConfig::SUREFOOT_GRAPHICS)
