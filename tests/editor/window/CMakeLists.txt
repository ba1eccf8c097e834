surefoot_test(editor_window surefoot::play)
surefoot_test_command(editor_window)
