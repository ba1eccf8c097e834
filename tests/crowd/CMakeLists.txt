find_package(Threads REQUIRED)

surefoot_test(crowd SOURCES crowd_test.cpp property_test.cpp LIBRARIES surefoot_test_support Threads::Threads)
