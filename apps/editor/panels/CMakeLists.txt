surefoot_library(editor_panels *.cpp)
target_include_directories(surefoot_editor_panels SYSTEM PUBLIC ${SUREFOOT_IMGUI_HEADERS})
target_link_libraries(surefoot_editor_panels
  PUBLIC surefoot::editor_tools surefoot::window surefoot_imgui
  PRIVATE surefoot::editor_assets surefoot::editor_properties surefoot::io PkgConfig::SUREFOOT_GRAPHICS)
