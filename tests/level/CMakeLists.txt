surefoot_test(level
  SOURCES build_test.cpp limits_test.cpp read_test.cpp save_test.cpp
  LIBRARIES surefoot::level surefoot::io)
target_compile_definitions(level_tests PRIVATE SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/samples")
