surefoot_library(editor_properties *.cpp)
target_link_libraries(surefoot_editor_properties PUBLIC surefoot::editor_model PRIVATE surefoot::check surefoot::io)
