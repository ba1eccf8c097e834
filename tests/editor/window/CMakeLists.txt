surefoot_test(editor_window SOURCES editor_test.cpp LIBRARIES surefoot::play)
surefoot_test_command(editor_window)
