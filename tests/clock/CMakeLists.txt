surefoot_test(clock SOURCES clock_test.cpp LIBRARIES surefoot_test_support)
