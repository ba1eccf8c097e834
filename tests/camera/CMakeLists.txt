surefoot_test(camera SOURCES camera_test.cpp LIBRARIES surefoot_test_support)
