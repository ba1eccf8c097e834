find_package(Threads REQUIRED)

surefoot_test(play
  SOURCES game_test.cpp rules_test.cpp schedule_test.cpp spawn_test.cpp threads_test.cpp
  LIBRARIES surefoot::trace surefoot_test_support Threads::Threads)
target_compile_definitions(play_tests PRIVATE EXAMPLES="${PROJECT_SOURCE_DIR}/examples")
