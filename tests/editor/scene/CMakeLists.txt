surefoot_test(editor_scene surefoot::editor_assets surefoot::editor_scene)
