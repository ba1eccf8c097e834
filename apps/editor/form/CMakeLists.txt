surefoot_library(editor_form
  arithmetic.cpp
  fit.cpp
  form.cpp
  notes.cpp
  outline.cpp
  part.cpp
  records.cpp
  rows.cpp
  samples.cpp)
target_link_libraries(surefoot_editor_form PUBLIC surefoot::editor_model PRIVATE surefoot::check surefoot::io)
