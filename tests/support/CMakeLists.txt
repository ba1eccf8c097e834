add_library(surefoot_test_support STATIC
  allocations.cpp
  oracle.cpp
  oracle_distances.cpp
  player.cpp
  referee.cpp)
surefoot_configure(surefoot_test_support)
# Its operators must not be inlined into their callers.
set_source_files_properties(allocations.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# The oracle tries every triangle in every tick, which would take most of a sanitized run's time. It is not the product.
target_compile_options(surefoot_test_support PRIVATE -fno-sanitize=all)
target_include_directories(surefoot_test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(surefoot_test_support PUBLIC surefoot::scenes GTest::gtest)

add_subdirectory(oracle_tests)
