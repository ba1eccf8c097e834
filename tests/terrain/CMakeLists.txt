surefoot_test(terrain SOURCES collision_test.cpp sculpting_test.cpp LIBRARIES surefoot_test_support)

if(SUREFOOT_BUILD_FILES)
  find_package(PNG REQUIRED)
  target_sources(terrain_tests PRIVATE height_map_test.cpp)
  target_link_libraries(terrain_tests PRIVATE surefoot::model PNG::PNG)
endif()
