surefoot_library(editor_panels theme.cpp)
target_include_directories(surefoot_editor_panels PUBLIC ${PROJECT_SOURCE_DIR}/apps)
target_include_directories(surefoot_editor_panels SYSTEM PUBLIC ${SUREFOOT_IMGUI_HEADERS})
target_link_libraries(surefoot_editor_panels
  PUBLIC surefoot::window ${SUREFOOT_IMGUI_LIBRARY}
  PUBLIC $<TARGET_NAME_IF_EXISTS:surefoot_editor_model> $<TARGET_NAME_IF_EXISTS:surefoot_editor_scene>
  PUBLIC $<TARGET_NAME_IF_EXISTS:surefoot_editor_tools>
  PRIVATE surefoot::io PkgConfig::SUREFOOT_GRAPHICS)

# The screen that holds the panels.

# The outliner and the inspector.
target_sources(surefoot_editor_panels PRIVATE inspector.cpp inspector_fields.cpp outliner.cpp)
target_link_libraries(surefoot_editor_panels PRIVATE surefoot::editor_form)

# The toolbox.
target_sources(surefoot_editor_panels PRIVATE toolbox.cpp)

# The asset shelf.
target_sources(surefoot_editor_panels PRIVATE asset_shelf.cpp thumbnails.cpp)
target_link_libraries(surefoot_editor_panels PRIVATE surefoot::editor_assets)
