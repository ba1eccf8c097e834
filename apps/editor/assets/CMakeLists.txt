surefoot_library(editor_assets *.cpp)
target_link_libraries(surefoot_editor_assets
  PUBLIC surefoot::editor_model surefoot::scene Threads::Threads PRIVATE surefoot::io surefoot::model)
