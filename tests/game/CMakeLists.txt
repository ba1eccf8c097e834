find_package(Threads REQUIRED)

surefoot_test(game surefoot::replay surefoot::trace surefoot_test_support Threads::Threads)
target_compile_definitions(game_tests PRIVATE EXAMPLES="${PROJECT_SOURCE_DIR}/examples")
