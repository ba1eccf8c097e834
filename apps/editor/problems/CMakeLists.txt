surefoot_library(editor_problems *.cpp)
target_link_libraries(surefoot_editor_problems
  PUBLIC surefoot::editor_model surefoot::check surefoot::scene PRIVATE surefoot::io Threads::Threads)
