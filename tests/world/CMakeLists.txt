surefoot_test(world SOURCES objects_test.cpp queries_test.cpp LIBRARIES surefoot_test_support)
