surefoot_test(probes
  SOURCES files_test.cpp level_test.cpp momentum_test.cpp objects_test.cpp property_test.cpp runner.cpp
  LIBRARIES surefoot::trace surefoot_test_support)
surefoot_test_command(probes)
