find_package(hwy CONFIG REQUIRED)

surefoot_test(world SOURCES gather_test.cpp lanes_test.cpp objects_test.cpp queries_test.cpp ticks_test.cpp
  LIBRARIES surefoot_test_support hwy::hwy)
