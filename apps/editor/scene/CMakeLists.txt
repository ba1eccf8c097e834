surefoot_library(editor_scene *.cpp)
target_link_libraries(surefoot_editor_scene PUBLIC surefoot::editor_model surefoot::scene PRIVATE surefoot::io)
