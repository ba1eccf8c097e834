surefoot_test(editor_model surefoot::editor_properties surefoot::io surefoot::scenes ${CMAKE_DL_LIBS})
target_compile_definitions(editor_model_tests PRIVATE SAMPLES="${PROJECT_SOURCE_DIR}/tests/level/samples")
