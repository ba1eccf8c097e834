find_package(hwy CONFIG REQUIRED)
find_package(Threads REQUIRED)

surefoot_test(character surefoot_test_support hwy::hwy Threads::Threads)
target_compile_definitions(character_tests PRIVATE
  SAVED_SCENES="${CMAKE_CURRENT_SOURCE_DIR}/saved" CHARACTER_SOURCES="${PROJECT_SOURCE_DIR}/src/character")
