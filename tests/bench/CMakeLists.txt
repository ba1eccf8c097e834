if(SUREFOOT_BUILD_FILES)
  surefoot_test(bench SOURCES measure_test.cpp scene_test.cpp LIBRARIES surefoot::measures)
endif()
