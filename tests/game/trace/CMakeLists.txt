surefoot_test(trace surefoot::trace)
target_compile_definitions(trace_tests PRIVATE SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/samples")
