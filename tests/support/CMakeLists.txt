add_library(surefoot_test_support STATIC
  allocations.cpp
  oracle.cpp
  oracle_distances.cpp
  player.cpp
  referee.cpp)
surefoot_configure(surefoot_test_support)
target_include_directories(surefoot_test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(surefoot_test_support PUBLIC surefoot::scenes GTest::gtest)

add_subdirectory(oracle_tests)
