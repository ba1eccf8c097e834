surefoot_test(editor_scene
  SOURCES assets_test.cpp following_test.cpp picking_test.cpp
  LIBRARIES surefoot::editor_assets surefoot::editor_scene)
