surefoot_test(trace SOURCES inputs_test.cpp trace_test.cpp LIBRARIES surefoot::trace)
target_compile_definitions(trace_tests PRIVATE SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/samples")
