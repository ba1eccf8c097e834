surefoot_test(editor_tools surefoot::editor_tools surefoot::scenes)
