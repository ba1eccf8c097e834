find_package(hwy CONFIG REQUIRED)
find_package(Threads REQUIRED)

surefoot_test(character
  SOURCES
    controls_test.cpp
    determinism_test.cpp
    jumping_test.cpp
    movers_test.cpp
    placement_test.cpp
    property_test.cpp
    reports_test.cpp
    repose_test.cpp
    running_test.cpp
    slopes_test.cpp
    stairs_test.cpp
  LIBRARIES surefoot_test_support hwy::hwy Threads::Threads)
