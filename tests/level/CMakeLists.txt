surefoot_test(level surefoot::level surefoot::io)
target_compile_definitions(level_tests PRIVATE SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/samples")
