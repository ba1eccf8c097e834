# A library of its own, since it must know whether the sanitizers are on, and must not be inlined into its callers.
add_library(surefoot_test_allocations STATIC allocations.cpp)
surefoot_configure(surefoot_test_allocations)
target_include_directories(surefoot_test_allocations PRIVATE ${PROJECT_SOURCE_DIR}/tests)

add_library(surefoot_test_support STATIC
  oracle.cpp
  oracle_box.cpp
  oracle_distances.cpp
  player.cpp
  referee.cpp)
surefoot_configure(surefoot_test_support)
# The oracle tries every triangle in every tick, which would take most of a sanitized run's time. It is not the product.
target_compile_options(surefoot_test_support PRIVATE -fno-sanitize=all)
target_include_directories(surefoot_test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(surefoot_test_support PUBLIC surefoot_test_allocations surefoot::scenes GTest::gtest)

add_subdirectory(oracle_tests)
