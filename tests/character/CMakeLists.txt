find_package(hwy CONFIG REQUIRED)
find_package(Threads REQUIRED)

surefoot_test(character
  SOURCES
    awkward_steps_test.cpp
    controls_test.cpp
    determinism_test.cpp
    episode.cpp
    jumping_test.cpp
    momentum_test.cpp
    movers_test.cpp
    placement_test.cpp
    pressing_test.cpp
    property_test.cpp
    random_episode.cpp
    reports_test.cpp
    repose_test.cpp
    running_test.cpp
    script.cpp
    shrink.cpp
    slopes_test.cpp
    stairs_test.cpp
  LIBRARIES surefoot_test_support hwy::hwy Threads::Threads)
target_compile_definitions(character_tests PRIVATE SAVED_SCENES="${CMAKE_CURRENT_SOURCE_DIR}/saved")
