surefoot_library(editor_scene
  blocks.cpp
  hero.cpp
  meadow.cpp
  patch.cpp
  picking.cpp
  scene.cpp
  sculpture.cpp
  thing.cpp
  things.cpp
  tiles.cpp)
target_link_libraries(surefoot_editor_scene PUBLIC surefoot::editor_model surefoot::stage PRIVATE surefoot::io)
