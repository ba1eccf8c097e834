surefoot_library(editor_model *.cpp)
target_link_libraries(surefoot_editor_model
  PUBLIC surefoot::level PRIVATE surefoot::io surefoot::model surefoot::play Threads::Threads)
