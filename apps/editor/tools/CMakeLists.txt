surefoot_library(editor_tools *.cpp)
target_link_libraries(surefoot_editor_tools PUBLIC surefoot::editor_scene PRIVATE surefoot::io)
