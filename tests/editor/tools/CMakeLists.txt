surefoot_test(editor_tools
  SOURCES aids_test.cpp brushes_test.cpp designer.cpp handles_test.cpp view_test.cpp
  LIBRARIES surefoot::editor_tools surefoot::scenes)
