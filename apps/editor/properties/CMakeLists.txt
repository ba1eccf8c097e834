surefoot_library(editor_form *.cpp)
target_link_libraries(surefoot_editor_form PUBLIC surefoot::editor_model PRIVATE surefoot::check surefoot::io)
