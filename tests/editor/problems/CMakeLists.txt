surefoot_test(editor_problems SOURCES problems_test.cpp LIBRARIES surefoot::editor_problems)
