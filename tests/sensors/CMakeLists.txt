surefoot_test(sensors SOURCES among_solids_test.cpp figures_test.cpp property_test.cpp sensors_test.cpp LIBRARIES surefoot_test_support)
