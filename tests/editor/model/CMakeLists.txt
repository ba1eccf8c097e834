surefoot_test(editor_model
  SOURCES commands_test.cpp cut_test.cpp fields_test.cpp form_test.cpp history_test.cpp keeper_test.cpp
          outline_test.cpp failing_disk.cpp random_edits.cpp
  LIBRARIES surefoot::editor_form surefoot::io surefoot::scenes ${CMAKE_DL_LIBS})
target_compile_definitions(editor_model_tests PRIVATE SAMPLES="${PROJECT_SOURCE_DIR}/tests/level/samples")
