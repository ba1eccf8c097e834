surefoot_test(editor_problems surefoot::editor_problems)
